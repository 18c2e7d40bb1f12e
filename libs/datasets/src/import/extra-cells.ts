/** A separator without quotes around it breaks a cell in two, and moves the cells after it to the right. */
import type { Fix } from '#contract';
import { isBlank, type Row, shownText } from '#workbook';
import type { Field } from '../schema/definition.js';
import { fold } from '../values/text.js';

/** The two halves of `12,500.00`. */
const THOUSANDS = /^\D{0,4}[1-9]\d{0,2}$/;
const REST_OF_AMOUNT = /^\d{3}(?:\.\d+)?$/;

const textAt = ({ cells }: Row, column: number): string => shownText(cells[column - 1]).trim();
const isNumeric = (field?: Field): boolean => field?.type === 'number' || field?.type === 'integer';
const kindOf = (field?: Field): string => (isNumeric(field) ? 'number' : (field?.format ?? field?.type ?? 'string'));

/**
 * Where a CSV row's last column is blank, a stray separator pushes no value past the header. The row is only wider,
 * as it is with a harmless separator at its end.
 */
export class RowWidths {
  private fitting = 0;
  private readonly wider = new Map<number, { rows: number; broken: number }>();
  /** Known once every row has been seen. */
  private usual?: number;

  /** `fields` are by column. */
  constructor(
    private readonly headerWidth: number,
    private readonly fields: readonly (Field | undefined)[],
    private readonly delimiter: string,
  ) {}

  /** Whether the row's values may have moved. On the first pass it only takes note. */
  doubts(row: Row): boolean {
    const width = row.cells.length;
    if (this.usual !== undefined) return width > this.usual && !this.isShownInPlace(row);
    if (width <= this.headerWidth) this.fitting++;
    else {
      const { rows = 0, broken = 0 } = this.wider.get(width) ?? {};
      this.wider.set(width, { rows: rows + 1, broken: broken + Number(this.holdsBrokenAmount(row)) });
    }
    return false;
  }

  /** True if some rows are too wide, so that the file must be read again. */
  settle(): boolean {
    const least = Math.min(...this.wider.keys());
    const { rows = 0, broken = 0 } = this.wider.get(least) ?? {};
    // Some programs end every row with a separator.
    const isHabit = rows > 10 * this.fitting && broken < rows;
    this.usual = isHabit ? least : this.headerWidth;
    return this.wider.size > Number(isHabit);
  }

  private holdsBrokenAmount(row: Row): boolean {
    return (
      this.delimiter === ',' &&
      this.fields.some(
        (field, column) =>
          isNumeric(field) &&
          !isNumeric(this.fields[column + 1]) &&
          THOUSANDS.test(textAt(row, column)) &&
          REST_OF_AMOUNT.test(textAt(row, column + 1)),
      )
    );
  }

  /** A move would put another kind of value in the row's last typed field, and so fail the row in any case. */
  private isShownInPlace(row: Row): boolean {
    const anchor = this.fields.findLastIndex((field, column) => kindOf(field) !== 'string' && textAt(row, column));
    const after = row.cells.slice(Math.max(anchor, 0)).filter((cell) => !isBlank(cell));
    if (anchor < 0 || after.length > 1) return anchor < 0 && after.length < 2;
    const mayBeBroken = isNumeric(this.fields[anchor]) && /^\d/.test(textAt(row, anchor + 1));
    return !mayBeBroken && kindOf(this.fields[anchor - 1]) !== kindOf(this.fields[anchor]);
  }
}

/** Without separators, spaces and the `.00` of an amount, which a fix may well drop. */
const substanceOf = (texts: string[]): string =>
  texts.map((typed) => fold(typed).replace(/\.0+$|[^\p{L}\p{N}]/gu, '')).join('');

/**
 * Whether a fix deals with a row's extra cell: it says so, gives the whole row anew, or moves the values left and
 * loses none. Correcting only the cell at which the move showed would let the others in, each in the wrong field.
 */
export function dealsWithExtraCell(
  row: Row,
  { values, extra_cells }: Fix,
  fields: readonly (Field | undefined)[],
  key: readonly Field[],
): boolean {
  if (extra_cells === 'drop') return true;
  const isFixed = (field?: Field): field is Field => field !== undefined && Object.hasOwn(values, field.name);
  // Nothing can have moved into the first column.
  if (fields.every((field, column) => !field || isFixed(field) || (column === 1 && key.includes(field)))) return true;
  const before = row.cells.map(shownText);
  const after = Array.from(fields, (field, column) =>
    isFixed(field) ? String(values[field.name] ?? '') : textAt(row, column),
  );
  const lastFilled = Math.min(row.cells.findLastIndex((cell) => !isBlank(cell)) + 1, fields.length - 1);
  const hasMoved = after[lastFilled] !== textAt(row, lastFilled);
  return hasMoved && substanceOf(after) === substanceOf(before);
}
