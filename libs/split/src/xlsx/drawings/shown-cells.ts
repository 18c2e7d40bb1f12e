import { type Area, cellArea } from '#workbook';
import { sourceRowOf } from '../../source/scan-rows.js';
import type { ReferenceToken } from '../formula-scope.js';
import type { PackedSheet } from '../part.js';
import type { SourceBook } from '../source-book.js';

/** A cell as a chart or shape repeats it. */
export interface Shown {
  text: string;
  number?: number;
}

/** A longer range gets no cache. Spreadsheets read the cells anyway, and only previews rely on it. */
const MOST_CELLS = 100_000;

const sizeOf = ({ top, left, bottom, right }: Area): number => (bottom - top + 1) * (right - left + 1);

export const canBeCached = ({ reference }: ReferenceToken): boolean =>
  sizeOf(reference) <= MOST_CELLS && (reference.top === reference.bottom || reference.left === reference.right);

export function requestCells({ qualifier, reference }: ReferenceToken, own: string, source: SourceBook): void {
  const sheet = (qualifier?.sheet ?? own).toLowerCase();
  const travels = source.parts.some((part) => part.some(({ layout }) => layout.sheet.name.toLowerCase() === sheet));
  if (travels) source.values.request(sheet, reference);
}

/** The cells of a range that a part has, each with its place among the range's cells in the source. */
export function shownCells(
  { qualifier, reference }: ReferenceToken,
  from: PackedSheet,
): { was: number; cell?: Shown }[] {
  const sheet = from.formulas.sheet(qualifier?.sheet);
  const area = sheet?.rows.area(reference);
  if (!sheet || !area) return [];
  const { source, results } = from.part;
  const cells = [];
  for (let partRow = area.top; partRow <= area.bottom; partRow++) {
    for (let column = area.left; column <= area.right; column++) {
      const row = sourceRowOf(cellArea(partRow, column), sheet.rows);
      const changed = sheet.rows.cell(row, column) ? results.changed(sheet.index, row, column) : null;
      const cell = changed === undefined ? source.values.at(sheet.layout.sheet.name, row, column) : shownOf(changed);
      cells.push({ was: (row - reference.top) * (area.right - area.left + 1) + column - area.left, cell });
    }
  }
  return cells;
}

function shownOf(value: number | string | null): Shown | undefined {
  if (value === null) return undefined;
  return typeof value === 'string' ? { text: value } : { text: String(Number(value.toPrecision(15))), number: value };
}

export const cellCountOf = ({ reference }: ReferenceToken): number => sizeOf(reference);
