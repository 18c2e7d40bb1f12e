import { columnLetters, encodeCellText, escapeText } from '#workbook';
import type { CellResult } from '../../calc/sheet-in-part.js';
import { ErrorValue, type Value } from '../../source/formulas/values.js';
import { HIDDEN, type SourceCell, type SourceRow } from '../../source/source-row.js';
import type { PartSheet } from './part-sheet.js';

/** A cell with what it holds in a part. */
export interface ResolvedCell {
  cell: SourceCell;
  result: CellResult;
}

/** Gives the `t` attribute and the content. */
function storedForm(value: Value | undefined, hasFormula: boolean): [string | undefined, string] {
  if (value === null || value === undefined) return [undefined, ''];
  if (value instanceof ErrorValue) return ['e', `<v>${escapeText(value.message)}</v>`];
  if (typeof value !== 'string') return [typeof value === 'boolean' ? 'b' : undefined, `<v>${Number(value)}</v>`];
  const text = escapeText(encodeCellText(value));
  return hasFormula ? ['str', `<v>${text}</v>`] : ['inlineStr', `<is><t xml:space="preserve">${text}</t></is>`];
}

function cellXml({ cell, result }: ResolvedCell, row: number, { book }: PartSheet): string {
  const { t, cm, vm, ...others } = cell.attributes;
  const { formula, value, isOriginal } = result;
  const original = (): string =>
    typeof cell.stored === 'number' ? `<v>${book.strings.indexOf(cell.stored)}</v>` : cell.stored;
  const [type, content] = isOriginal ? [t, original()] : storedForm(value, formula !== '');
  const attributes = {
    ...others,
    t: type,
    // This marks a dynamic array formula.
    cm: formula.includes(' t="array"') ? cm : undefined,
    vm: isOriginal && vm ? book.valueMetadataOf(Number(vm)) : undefined,
  };
  const written = Object.entries(attributes).map(([name, text]) => (text === undefined ? '' : ` ${name}="${text}"`));
  const start = `<c r="${columnLetters(cell.column)}${row}"${written.join('')}`;
  return formula + content === '' ? `${start}/>` : `${start}>${formula}${content}</c>`;
}

/** `source` gives the row its height and style. Of two cells in one column, the later counts. */
export function rowXml(
  source: Omit<SourceRow, 'cells'> | undefined,
  cells: readonly ResolvedCell[],
  row: number,
  part: PartSheet,
): string {
  const attributes = source && part.unhides(source.row) ? source.attributes.replace(HIDDEN, '') : source?.attributes;
  const byColumn = [...new Map(cells.map((placed) => [placed.cell.column, placed]))].sort(
    ([one], [other]) => one - other,
  );
  return `<row r="${row}"${attributes ?? ''}>${byColumn.map(([, placed]) => cellXml(placed, row, part)).join('')}</row>`;
}
