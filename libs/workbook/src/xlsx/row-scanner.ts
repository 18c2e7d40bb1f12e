import { formatCellRef } from '../cells/references.js';
import { cellTooLong, damaged } from '../errors.js';
import { MAX_CELL_CHARACTERS } from '../limits.js';
import { decodeCellText, unescapeText } from '../xml/escapes.js';
import { richTextOf } from './rich-text.js';
import { RowKernel } from './row-kernel.js';
import * as layout from './row-layout.js';
import { inUsualForm } from './usual-form.js';

/** What a cell's value is, by its `t`. A cell without a value is `Blank`, whatever its `t` says. */
export const CellType = {
  Blank: layout.BLANK,
  Number: layout.NUMBER,
  SharedString: layout.SHARED_STRING,
  InlineString: layout.INLINE_STRING,
  FormulaString: layout.FORMULA_STRING,
  Boolean: layout.BOOLEAN,
  Error: layout.ERROR,
  IsoDate: layout.ISO_DATE,
} as const;

const [SPACE, SLASH, LESS, GREATER] = Buffer.from(' /<>');
const NO_CELLS: Int32Array = new Int32Array(0);

/**
 * Indexes one row at a time, allocating nothing. Whatever the producer, `bytes` holds the current row in this form,
 * with white space allowed between elements and before the end of an opening tag:
 *
 *     <row r="7" …><c r="A7" …><f …>…</f><v>…</v></c><c r="B7" … t="inlineStr"><is>…</is></c><c r="C7" …/></row>
 *
 * Attributes are ` name="value"` with no `<` or `>` inside, and `r` comes first. Rows and columns ascend, within
 * Excel's limits. Use one scanner for one pass over one sheet, and read its fields anew after each `next()`.
 */
class KernelScanner {
  bytes: Buffer = Buffer.alloc(0);
  /** The row's number. */
  row = 0;
  /** At `<row`; at the quote after its number; after its opening tag; after the whole element. */
  rowStart = 0;
  rowRefEnd = 0;
  rowTagEnd = 0;
  rowEnd = 0;
  /** How many entries of the arrays below belong to this row. */
  cellCount = 0;
  /** How many of the cells have a value, and how many a formula. */
  filledCount = 0;
  formulaCount = 0;

  column = NO_CELLS;
  style = NO_CELLS;
  type = NO_CELLS;
  /** For a `SharedString`. `SharedStrings` checks that it exists. */
  stringIndex = NO_CELLS;
  /** At `<c`; at the row's digits in its reference; at the quote after them; after its opening tag; after the element. */
  cellStart = NO_CELLS;
  refDigits = NO_CELLS;
  refEnd = NO_CELLS;
  tagEnd = NO_CELLS;
  cellEnd = NO_CELLS;
  /** Around the whole `<f>` element. Equal where there is none. */
  formulaStart = NO_CELLS;
  formulaEnd = NO_CELLS;
  /** Around the content of `<v>` or `<is>`. Equal where there is none. */
  valueStart = NO_CELLS;
  valueEnd = NO_CELLS;

  private kernel!: RowKernel;

  constructor(readonly place: string) {}

  /** Takes the next run of a `SheetStream`. */
  load(run: Buffer): void {
    if (!this.kernel || this.kernel.capacity < run.length) this.use(new RowKernel(2 * run.length));
    this.kernel.load(run);
    this.bytes = run;
    this.rowEnd = 0;
  }

  /** Moves to the run's next row, if it has one. */
  next(): boolean {
    const previous = this.row;
    let start = this.rowEnd;
    while (start < this.bytes.length && this.bytes[start] <= SPACE) start++;
    if (start >= this.bytes.length) return false;
    if (!this.scanRow(start)) {
      this.load(inUsualForm(this.bytes.subarray(start), previous, this.place));
      if (this.bytes.length === 0) return false;
      if (!this.scanRow(0)) throw this.damagedRow();
    }
    if (this.row <= previous) throw this.damagedRow();
    return true;
  }

  /** Moves to the row that begins at this position, if the run has one there. It must come after `previousRow`. */
  seek(start: number, previousRow: number): boolean {
    this.rowEnd = start;
    this.row = previousRow;
    return this.next();
  }

  scanned(): this {
    return this;
  }

  /** Which of the row's cells is in this column, or -1. */
  find(column: number): number {
    return findColumn(this, column);
  }

  /** The row's own, each with a space in front, except `r` and `spans`. */
  attributes(): string {
    return this.bytes.toString('utf8', this.rowRefEnd + 1, this.rowTagEnd - 1).replace(/ spans="[^"]*"|\s*\/?$/g, '');
  }

  /** The value as it is stored, unescaped. For a `SharedString` that is only its index. */
  storedText(cell: number): string {
    const xml = this.bytes.toString('utf8', this.valueStart[cell], this.valueEnd[cell]);
    return this.type[cell] === CellType.InlineString ? richTextOf(xml) : decodeCellText(unescapeText(xml));
  }

  /** The value of a `Number`; NaN if it is none. */
  number(cell: number): number {
    return this.numberBetween(this.valueStart[cell], this.valueEnd[cell]);
  }

  /** The number that begins at this position, in any row of the run. */
  numberFrom(start: number): number {
    let end = start;
    while (this.bytes[end] !== LESS) end++;
    return this.numberBetween(start, end);
  }

  private numberBetween(start: number, end: number): number {
    const plain = this.kernel.functions.plainNumber(start, end);
    return Number.isNaN(plain) ? Number(this.bytes.toString('latin1', start, end)) : plain;
  }

  /** The formula's text, unescaped. Empty where the cell has none, or only shares another cell's. */
  formulaText(cell: number): string {
    const end = this.formulaEnd[cell];
    if (end === this.formulaStart[cell] || this.bytes[end - 2] === SLASH) return '';
    const start = this.bytes.indexOf(GREATER, this.formulaStart[cell]) + 1;
    return unescapeText(this.bytes.toString('utf8', start, end - '</f>'.length));
  }

  private scanRow(start: number): boolean {
    const { functions, facts } = this.kernel;
    const end = functions.scanRow(start, this.bytes.length);
    if (end === layout.UNUSUAL) return false;
    this.row = facts[layout.ROW / 4];
    this.rowStart = start;
    this.rowRefEnd = facts[layout.ROW_REF_END / 4];
    this.rowTagEnd = facts[layout.ROW_TAG_END / 4];
    this.rowEnd = end;
    this.cellCount = facts[layout.CELL_COUNT / 4];
    this.filledCount = facts[layout.FILLED_COUNT / 4];
    this.formulaCount = facts[layout.FORMULA_COUNT / 4];
    if (end - start > MAX_CELL_CHARACTERS) this.refuseLongCells();
    return true;
  }

  private refuseLongCells(): void {
    for (let cell = 0; cell < this.cellCount; cell++) {
      const mayBeLong = this.valueEnd[cell] - this.valueStart[cell] > MAX_CELL_CHARACTERS;
      if (mayBeLong && this.storedText(cell).length > MAX_CELL_CHARACTERS) {
        throw cellTooLong(formatCellRef(this.row, this.column[cell]));
      }
    }
  }

  private damagedRow(): Error {
    const row = this.kernel.facts[layout.ROW / 4];
    return damaged(`${this.place}, ${row}:${row}`);
  }

  private use(kernel: RowKernel): void {
    this.kernel = kernel;
    this.column = kernel.perCell(layout.COLUMN);
    this.style = kernel.perCell(layout.STYLE);
    this.type = kernel.perCell(layout.TYPE);
    this.stringIndex = kernel.perCell(layout.STRING_INDEX);
    this.cellStart = kernel.perCell(layout.CELL_START);
    this.refDigits = kernel.perCell(layout.REF_DIGITS);
    this.refEnd = kernel.perCell(layout.REF_END);
    this.tagEnd = kernel.perCell(layout.TAG_END);
    this.cellEnd = kernel.perCell(layout.CELL_END);
    this.formulaStart = kernel.perCell(layout.FORMULA_START);
    this.formulaEnd = kernel.perCell(layout.FORMULA_END);
    this.valueStart = kernel.perCell(layout.VALUE_START);
    this.valueEnd = kernel.perCell(layout.VALUE_END);
  }
}

/** A scanner as others see it. They only read it, except for `row`, which tells it where a run begins. */
export type RowScanner = { row: number } & Readonly<
  Omit<KernelScanner, 'row' | 'refDigits' | 'valueStart' | 'valueEnd'>
>;

/** A row without its XML and its formulas, which is what a `RowStore` keeps. `storedText` is for no number or shared string. */
export type RowValues = Pick<
  RowScanner,
  | 'place'
  | 'row'
  | 'cellCount'
  | 'column'
  | 'type'
  | 'style'
  | 'stringIndex'
  | 'next'
  | 'find'
  | 'attributes'
  | 'number'
  | 'storedText'
>;

/** What a row's index tells. For the places of its other pieces it must be `scanned`. */
export type RowView = RowValues &
  Pick<RowScanner, 'bytes' | 'rowStart' | 'rowEnd' | 'filledCount' | 'formulaCount' | 'formulaStart' | 'formulaEnd'> & {
    scanned: () => RowScanner;
  };

export function findColumn({ column, cellCount }: Pick<RowValues, 'column' | 'cellCount'>, wanted: number): number {
  let cell = Math.min(wanted, cellCount) - 1;
  while (cell >= 0 && column[cell] > wanted) cell--;
  return cell >= 0 && column[cell] === wanted ? cell : -1;
}

/** `place` names the sheet's entry in errors. */
export const rowScannerFor = (place: string): RowScanner => new KernelScanner(place);
