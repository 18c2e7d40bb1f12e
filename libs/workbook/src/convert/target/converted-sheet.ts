import { text } from '#contract';
import { CellSet } from '../../cells/cell-set.js';
import { formatCellRef } from '../../cells/references.js';
import { cellTooLong, damaged, entryTooLarge, overLimit, tooManyColumns, tooManyRows } from '../../errors.js';
import { type Area, cellArea, columnLetters, formatArea } from '../../formula/references.js';
import { MAX_FORMULA_CHARACTERS } from '../../formula/rewrite.js';
import {
  MAX_CELL_CHARACTERS,
  MAX_COLUMNS,
  MAX_CONVERTED_CELLS,
  MAX_MERGES,
  MAX_ROW_BYTES,
  MAX_ROWS,
} from '../../limits.js';
import { type Deflated, deflated, type DeflatedEntry, joinedEntry } from '../../package/deflate.js';
import { attributesXml, type CellStyle, within } from '../../write/cell-style.js';
import { type EntryWriter, Snippet } from '../../write/entry-writer.js';
import { type Middles, middlesOf } from '../../write/row-writer.js';
import { encodeCellText, escapeText } from '../../xml/escapes.js';
import {
  type ForeignCell,
  type ForeignFormat,
  type ForeignRow,
  type ForeignValue,
  LOST_FORMULA,
  plainSetup,
} from './content.js';
import type { PivotPlace } from './pivot-places.js';
import { headXml, isOnSheet, legalColumns, lineAttributes, tailXml, TALLEST_ROW } from './setup-xml.js';
import { plainTextOf, type TextTable } from './text-table.js';

/** What the sheets of one workbook have in common. */
export interface BookTables {
  format: ForeignFormat;
  texts: TextTable;
  numberOf: (style: CellStyle) => number;
  /** How many more may come. One tag can stand for billions. */
  room: { cells: number; blanks: number; merges: number; pivots: number; spannedColumns: number };
}

const VALUE_END = new Snippet('</v></c>');
const cellStarts: Snippet[] = [];
const middles: Middles[] = [];

const isText = (value: ForeignValue | undefined): value is Parameters<typeof plainTextOf>[0] =>
  typeof value === 'string' || Array.isArray(value);

const isFilled = ({ value, formula }: ForeignCell): boolean => value !== undefined || !!formula;

/** A formula's result stands in its cell: its type, and its `<v>`. */
function resultOf(value: ForeignValue | undefined): [type: string, xml: string] {
  if (isText(value)) return [' t="str"', `<v>${escapeText(encodeCellText(plainTextOf(value)))}</v>`];
  if (typeof value === 'boolean') return [' t="b"', `<v>${Number(value)}</v>`];
  if (typeof value === 'number') return Number.isFinite(value) ? ['', `<v>${value}</v>`] : resultOf({ error: '#NUM!' });
  if (!value) return ['', ''];
  return 'error' in value ? [' t="e"', `<v>${value.error}</v>`] : [' t="s"', `<v>${value.shared}</v>`];
}

/** One sheet of a converted workbook. Its rows are written as they come, and its setup only with the workbook. */
export class ConvertedSheet {
  readonly setup = plainSetup();
  /** The cells whose value a formula had worked out that is now gone. */
  readonly formerFormulas = new CellSet();
  readonly pivots: PivotPlace[] = [];
  private readonly merges: Area[] = [];
  private stretches: Deflated[] = [];
  private columnStyles?: number[];
  private lastRow = 0;
  private rowLevel = 0;

  constructor(
    readonly name: string,
    readonly index: number,
    private readonly book: BookTables,
  ) {}

  get path(): string {
    return `xl/worksheets/sheet${this.index + 1}.xml`;
  }

  merge(area: Area): void {
    this.span(area.right - area.left + 1);
    const { room, format } = this.book;
    if (room.merges-- === 0) throw overLimit(text('limit_converted_merges', { format, merges: MAX_MERGES }));
    this.merges.push(area);
  }

  addPivot(place: PivotPlace): void {
    if (this.book.room.pivots-- === 0) throw entryTooLarge(this.name);
    this.pivots.push(place);
  }

  /** Counts work that grows with the columns that merges and array formulas cover. */
  span(columns: number): void {
    if ((this.book.room.spannedColumns -= Math.max(0, columns)) < 0) throw entryTooLarge(this.name);
  }

  /** How often the row is to be written. What is over a limit is refused before any of it is. */
  admit({ number, cells, repeat = 1 }: ForeignRow): number {
    const { room, format } = this.book;
    let filled = 0;
    for (const cell of cells) {
      if (!isFilled(cell)) continue;
      filled += cell.repeat ?? 1;
      if (cell.column + (cell.repeat ?? 1) - 1 > MAX_COLUMNS) throw tooManyColumns(number);
    }
    if (number <= this.lastRow) throw damaged(`${this.name}!${formatCellRef(number, 1)}`);
    this.lastRow = number + repeat - 1;
    if (filled === 0) {
      const empty = Math.max(0, Math.min(repeat, MAX_ROWS - number + 1, room.blanks));
      room.blanks -= empty;
      return empty;
    }
    if (this.lastRow > MAX_ROWS) throw tooManyRows(MAX_ROWS);
    room.cells -= filled * repeat;
    if (room.cells < 0) throw overLimit(text('limit_converted_cells', { format, cells: MAX_CONVERTED_CELLS }));
    return repeat;
  }

  write(row: ForeignRow, number: number, entry: EntryWriter): void {
    const { numberOf, room } = this.book;
    const columnStyles = (this.columnStyles ??= this.stylesByColumn());
    const rowStyle = row.style && numberOf(row.style);
    const [digits, start] = [String(number), entry.size];
    entry.write('<row r="').write(digits).write('"').write(this.settingsOf(row, rowStyle)).write('>');
    for (const cell of row.cells) {
      const style = cell.style ? numberOf(cell.style) : 0;
      const last = Math.min(MAX_COLUMNS, cell.column + (cell.repeat ?? 1) - 1);
      const isBlank = !isFilled(cell);
      for (let column = cell.column; column <= last; column++) {
        if (isBlank && room.blanks-- <= 0) break;
        if (isBlank && style === (rowStyle ?? columnStyles[column] ?? 0)) continue;
        entry.paste((cellStarts[column] ??= new Snippet(`<c r="${columnLetters(column)}`))).write(digits);
        this.endCell(cell, number, column, style, entry);
        if (entry.size - start > MAX_ROW_BYTES) throw entryTooLarge(`${this.name}!${formatCellRef(number, column)}`);
      }
    }
    entry.write('</row>');
  }

  async endRows(entry: EntryWriter): Promise<void> {
    this.stretches = await entry.stretches();
    this.columnStyles = undefined;
  }

  async toEntry(): Promise<DeflatedEntry> {
    const head = await deflated(headXml(this.setup, this.rowLevel, this.book.numberOf));
    return joinedEntry(this.path, [head, ...this.stretches, await deflated(tailXml(this.setup, this.merges))]);
  }

  private stylesByColumn(): number[] {
    const styles: number[] = [];
    for (const { first, last, style } of legalColumns(this.setup.columns)) {
      if (style) for (let column = first; column <= last; column++) styles[column] = this.book.numberOf(style);
    }
    return styles;
  }

  private settingsOf(row: ForeignRow, style: number | undefined): string {
    const { height, hidden, level = 0, collapsed } = row;
    if (style === undefined && height === undefined && !hidden && !level && !collapsed) return '';
    this.rowLevel = Math.max(this.rowLevel, Math.min(level, 7));
    const ht = within(Math.min(height ?? 0, TALLEST_ROW), 0.05, TALLEST_ROW);
    return attributesXml({
      s: style,
      customFormat: style === undefined ? undefined : true,
      ht,
      customHeight: ht && true,
      ...lineAttributes({ ...row, hidden: hidden || height === 0 }),
    });
  }

  private endCell(cell: ForeignCell, row: number, column: number, style: number, entry: EntryWriter): EntryWriter {
    const { value } = cell;
    if (isText(value) && plainTextOf(value).length > MAX_CELL_CHARACTERS) throw cellTooLong(formatCellRef(row, column));
    const formula = cell.formula === undefined ? '' : this.formulaXml(cell.formula, cell.array, row, column);
    const middle = (middles[style] ??= middlesOf(style));
    const end = (start: Snippet, stored: number): EntryWriter =>
      entry.paste(start).write(String(stored)).paste(VALUE_END);
    if (!formula) {
      if (value === undefined) return entry.paste(middle.blank);
      if (typeof value === 'number' && Number.isFinite(value)) return end(middle.number, value);
      if (isText(value)) return end(middle.shared, this.book.texts.numberOf(value));
      if (typeof value === 'object' && 'shared' in value) return end(middle.shared, value.shared);
    }
    const [type, result] = resultOf(value);
    return entry.write(`"${style === 0 ? '' : ` s="${style}"`}${type}>${formula}${result}</c>`);
  }

  private formulaXml(formula: string, array: Area | undefined, row: number, column: number): string {
    const isSound = array && isOnSheet(array) && array.top === row && array.left === column;
    if (isSound) this.span(array.right - array.left);
    if (formula === LOST_FORMULA || formula.length > MAX_FORMULA_CHARACTERS || (array && !isSound)) {
      this.formerFormulas.add(isSound ? array : cellArea(row, column));
      return '';
    }
    return `<f${array ? ` t="array" ref="${formatArea(array)}"` : ''}>${escapeText(formula.toWellFormed())}</f>`;
  }
}
