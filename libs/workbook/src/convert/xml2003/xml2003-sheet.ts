import { builtInPattern, numberFormatOf } from '../../cells/number-format.js';
import { formatCellRef, parseArea } from '../../cells/references.js';
import { damaged, tooManyColumns } from '../../errors.js';
import { MAX_COLUMNS, MAX_ROWS } from '../../limits.js';
import type { CellStyle } from '../../write/cell-style.js';
import { widthInDigits } from '../markup/css-values.js';
import { MergedBorders } from '../markup/merged-borders.js';
import { booleanIn, errorIn, numberIn, serialIn } from '../markup/typed-values.js';
import { type ForeignCell, type ForeignRow, type ForeignValue, LOST_FORMULA, type TextRun } from '../target/content.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { plainTextOf } from '../target/text-table.js';
import type { LooseAttributes } from './loose-xml.js';
import { fromR1C1 } from './r1c1.js';

const SHORT_DATE = { alone: 14, withTime: 22 };

/** A text that is not of the type which it claims stays as it is. */
function valueOf(type: string | undefined, text: string | TextRun[], date1904: boolean): ForeignValue | undefined {
  if (type === undefined) return undefined;
  const plain = plainTextOf(text);
  if (type === 'Number') return numberIn(plain) ?? (plain || undefined);
  if (type === 'DateTime') return serialIn(plain, date1904) ?? (plain || undefined);
  if (type === 'Boolean') return booleanIn(plain) ?? (plain || undefined);
  return (type === 'Error' ? errorIn(plain) : undefined) ?? text;
}

/** Takes the columns, rows and cells of one `Worksheet` in turn. */
export class Xml2003SheetReader {
  private readonly borders: MergedBorders;
  private readonly columnStyles: (CellStyle | undefined)[] = [];
  private readonly dated = [new Map<CellStyle, CellStyle>(), new Map<CellStyle, CellStyle>()];
  private tableStyle?: CellStyle;
  private row?: ForeignRow;
  private readonly next = { row: 1, column: 1, listedColumn: 1 };

  constructor(
    readonly sheet: ConvertedSheet,
    private readonly styles: Map<string | undefined, CellStyle>,
    private readonly book: ConvertedBook,
  ) {
    this.borders = new MergedBorders(sheet);
  }

  get place(): string {
    return `${this.sheet.name}!${formatCellRef(this.row?.number ?? this.next.row, Math.min(this.next.column, MAX_COLUMNS))}`;
  }

  startTable(given: LooseAttributes): void {
    const { setup } = this.sheet;
    this.tableStyle = this.styles.get(given.styleid);
    setup.usualWidth = widthInDigits(numberIn(given.defaultcolumnwidth), this.book.usualStyle);
    setup.usualHeight = numberIn(given.defaultrowheight);
  }

  addColumns(given: LooseAttributes): void {
    const first = this.countIn(given.index) || this.next.listedColumn;
    const last = Math.min(MAX_COLUMNS, first + this.countIn(given.span));
    const style = this.styles.get(given.styleid);
    const isNew = first >= this.next.listedColumn && first <= last;
    this.next.listedColumn = Math.max(this.next.listedColumn, last + 1);
    if (!isNew) return;
    for (let column = first; column <= last; column++) this.columnStyles[column] = style;
    const width = widthInDigits(numberIn(given.width), this.book.usualStyle);
    this.sheet.setup.columns.push({ first, last, width, style, hidden: given.hidden === '1' });
  }

  startRow(given: LooseAttributes): void {
    this.endRow();
    const number = this.countIn(given.index) || this.next.row;
    const height = given.autofitheight === '1' ? undefined : numberIn(given.height);
    const repeat = 1 + this.countIn(given.span);
    this.row = {
      number,
      repeat,
      cells: [],
      height,
      hidden: given.hidden === '1',
      style: this.styles.get(given.styleid),
    };
    [this.next.row, this.next.column] = [number + repeat, 1];
  }

  endRow(): void {
    const { row } = this;
    if (!row) return;
    // Only a row's format spans further rows.
    const repeat = row.cells.length > 0 ? 1 : row.repeat;
    this.book.addRow(this.sheet, { ...row, repeat, cells: this.borders.around(row.number, row.cells) });
    this.row = undefined;
  }

  /** Of the cell that has just begun. */
  styleOf(given: LooseAttributes): CellStyle {
    const column = this.countIn(given.index) || this.next.column;
    const inherited = this.row?.style ?? this.columnStyles[column] ?? this.tableStyle;
    return this.styles.get(given.styleid) ?? inherited ?? this.book.usualStyle;
  }

  addCell(given: LooseAttributes, type: string | undefined, text: string | TextRun[]): void {
    const { row, book } = this;
    const column = this.countIn(given.index) || this.next.column;
    if (!row || column <= (row.cells.at(-1)?.column ?? 0)) throw damaged(this.place);
    const [top, right] = [row.number, column + this.countIn(given.mergeacross)];
    if (right > MAX_COLUMNS) throw tooManyColumns(top);
    const value = valueOf(type, text, book.date1904);
    const style = this.styleOf(given);
    const isDate = type === 'DateTime' && typeof value === 'number';
    const cell: ForeignCell = { column, value, style: isDate ? this.showingDate(style, value) : style };
    if (given.formula) {
      const spelled = (formula: string): string =>
        fromR1C1(formula, { row: top, column }, (name) => book.sheetNameOf(name));
      cell.formula = spelled(given.formula);
      cell.array = given.arrayrange ? parseArea(spelled(given.arrayrange)) : undefined;
      if (given.arrayrange && !cell.array) cell.formula = LOST_FORMULA;
    }
    row.cells.push(cell);
    const merged = { top, left: column, bottom: Math.min(MAX_ROWS, top + this.countIn(given.mergedown)), right };
    if (merged.bottom > top || right > column) {
      this.sheet.merge(merged);
      this.borders.add(merged, style);
    }
    this.next.column = right + 1;
  }

  private countIn(given: string | undefined): number {
    if (given !== undefined && !/^\s*\d{0,9}\s*$/.test(given)) throw damaged(this.place);
    return Number(given ?? 0);
  }

  /** Here a cell says that it holds a date, and in an xlsx only its format does. */
  private showingDate(style: CellStyle, serial: number): CellStyle {
    const isDay = Number.isInteger(serial);
    const known = this.dated[Number(isDay)];
    let shown = known.get(style);
    if (!shown) {
      const { isDate } = numberFormatOf(style.pattern ?? builtInPattern(style.builtIn ?? 0));
      shown = isDate
        ? style
        : { ...style, pattern: undefined, builtIn: isDay ? SHORT_DATE.alone : SHORT_DATE.withTime };
      known.set(style, shown);
    }
    return shown;
  }
}
