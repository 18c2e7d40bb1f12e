import { numberFormatOf } from '../../cells/number-format.js';
import { formatCellRef } from '../../cells/references.js';
import { damaged, tooManyColumns } from '../../errors.js';
import { type Area, columnLetters } from '../../formula/references.js';
import { sheetQualifier } from '../../formula/rewrite.js';
import { MAX_COLUMNS, MAX_ROWS } from '../../limits.js';
import { type CellStyle, hasBorder } from '../../write/cell-style.js';
import { pointsOf, widthInDigits } from '../markup/css-values.js';
import { MergedBorders } from '../markup/merged-borders.js';
import { booleanIn, daysIn, errorIn, numberIn, serialIn } from '../markup/typed-values.js';
import {
  BUILT_IN_NAMES,
  type ForeignCell,
  type ForeignRow,
  type ForeignValue,
  type TextRun,
} from '../target/content.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { plainTextOf } from '../target/text-table.js';
import { readSheetSetup } from './ods-setup.js';
import type { OdsStyles, Properties } from './ods-styles.js';
import type { OpenFormulas } from './open-formula.js';

/** Longer runs of empty cells only fill the sheet up to its edge. */
const LONGEST_BLANK_RUN = { columns: 64, rows: 1_000 };
/** Excel's formats for a value whose style does not show it as what it is. */
const SHOWN_AS = { date: 14, dateAndTime: 22, time: 21, duration: 46, percentage: 10 };

/** A sheet's state is by rows or by columns. */
type Axis = 'rows' | 'columns';

/** Takes the columns, rows and cells of one `table:table` in turn. */
export class OdsSheetReader {
  readonly sheet: ConvertedSheet;
  /** How deep the next line lies in groups. */
  readonly levels = { rows: 0, columns: 0 };
  private readonly next = { rows: 1, columns: 1 };
  private readonly titles: Partial<Record<Axis, { first: number; last: number }>> = {};
  /** By column: the style of its cells that name none. */
  private readonly columnStyles: CellStyle[] = [];
  private readonly borders: MergedBorders;
  private readonly formatted = new Map<CellStyle, Map<number, CellStyle>>();
  private row: ForeignRow = { number: 0, cells: [] };
  private rowStyle?: CellStyle;
  private column = 1;

  constructor(
    private readonly attributes: Properties,
    private readonly styles: OdsStyles,
    private readonly formulas: OpenFormulas,
    private readonly book: ConvertedBook,
  ) {
    const name = attributes['table:name'] ?? '';
    this.sheet = book.addSheet(name);
    this.borders = new MergedBorders(this.sheet);
    readSheetSetup(name, attributes['table:style-name'], styles, this.sheet.setup);
  }

  get place(): string {
    return `${this.sheet.name}!${formatCellRef(this.row.number, Math.min(this.column, MAX_COLUMNS))}`;
  }

  addColumns(attributes: Properties): void {
    const first = this.next.columns;
    this.next.columns += this.countIn(attributes['table:number-columns-repeated']);
    if (first > MAX_COLUMNS) return;
    const last = Math.min(this.next.columns - 1, MAX_COLUMNS);
    const given = this.styles.properties('table-column', attributes['table:style-name']);
    const name = attributes['table:default-cell-style-name'];
    if (name) for (let column = first; column <= last; column++) this.columnStyles[column] = this.styles.ofCell(name);
    const width = widthInDigits(pointsOf(given['column-width']), this.book.usualStyle);
    const { columns, page } = this.sheet.setup;
    columns.push({ first, last, width, hidden: isHidden(attributes), level: this.levels.columns });
    if (given['break-before'] === 'page') page.columnBreaks.push(first - 1);
  }

  /** At the start and the end of the rows or columns that each page repeats. */
  markTitles(axis: Axis): void {
    const next = this.next[axis];
    this.titles[axis] = { first: this.titles[axis]?.first ?? next, last: next - 1 };
  }

  startRow(attributes: Properties): void {
    const given = this.styles.properties('table-row', attributes['table:style-name']);
    const [number, repeat] = [this.next.rows, this.countIn(attributes['table:number-rows-repeated'])];
    const height = given['use-optimal-row-height'] === 'true' ? undefined : pointsOf(given['row-height']);
    const name = attributes['table:default-cell-style-name'];
    this.row = { number, repeat, cells: [], height, hidden: isHidden(attributes), level: this.levels.rows };
    this.rowStyle = name === undefined ? undefined : this.styles.ofCell(name);
    this.next.rows += repeat;
    this.column = 1;
    if (given['break-before'] === 'page' && number <= MAX_ROWS) this.sheet.setup.page.rowBreaks.push(number - 1);
  }

  endRow(): void {
    const { row } = this;
    const isEmpty = row.cells.every(({ value, formula }) => value === undefined && !formula);
    if (isEmpty && (row.repeat ?? 1) > LONGEST_BLANK_RUN.rows) return;
    if (row.cells.every(({ repeat = 1 }) => repeat === 1)) row.cells = this.borders.around(row.number, row.cells);
    this.book.addRow(this.sheet, row);
  }

  /** Of the next cell. */
  styleOf(attributes: Properties, column = this.column): CellStyle {
    const name = attributes['table:style-name'];
    return name ? this.styles.ofCell(name) : (this.rowStyle ?? this.columnStyles[column] ?? this.book.usualStyle);
  }

  /** What a merge covers cannot be seen, and is left out. */
  addCell(attributes: Properties, text: string | TextRun[], isCovered: boolean): void {
    const { column, row } = this;
    const repeat = this.countIn(attributes['table:number-columns-repeated']);
    const value = isCovered ? undefined : this.valueOf(attributes, text);
    const source = isCovered ? undefined : attributes['table:formula'];
    const formula = source ? this.formulas.spell(source) : undefined;
    const isBlank = value === undefined && !formula;
    if (column + repeat - 1 > MAX_COLUMNS && !isBlank) throw tooManyColumns(row.number);
    this.column += repeat;
    if (column > MAX_COLUMNS) return;
    if (isBlank && repeat > LONGEST_BLANK_RUN.columns) {
      const style = attributes['table:style-name'] ? this.styleOf(attributes) : this.rowStyle;
      if (style?.fill) row.style = style;
      return;
    }

    const merged = this.areaOf(
      column,
      attributes['table:number-rows-spanned'],
      attributes['table:number-columns-spanned'],
    );
    if (merged && (merged.bottom > merged.top || merged.right > merged.left)) {
      this.sheet.merge(merged);
      this.borders.add(merged, this.styleOf(attributes, column));
    }
    const array = this.areaOf(
      column,
      attributes['table:number-matrix-rows-spanned'],
      attributes['table:number-matrix-columns-spanned'],
    );
    // Cells that repeat may each have their own column's style.
    for (let at = column, last: ForeignCell | undefined; at < this.column; at++) {
      const style = this.showing(this.styleOf(attributes, at), attributes['office:value-type'], value);
      if (isCovered && !hasBorder(style)) continue;
      if (last?.style === style && !isBlank) last.repeat = (last.repeat ?? 1) + 1;
      else row.cells.push((last = { column: at, value, style, formula, array }));
    }
  }

  end(): void {
    const { sheet, book, titles } = this;
    const ranges = this.attributes['table:print-ranges']?.match(/(?:'[^']*'|[^ '])+/g) ?? [];
    const areas = ranges.map((range) => this.formulas.addressOf(range)?.cells.replace(/\$?([A-Z]+|\d+)/gi, '$$$1'));
    const qualified = (list: (string | false | undefined)[]): string =>
      list.flatMap((cells) => (cells ? sheetQualifier(sheet.name) + cells : [])).join(',');
    book.addName(BUILT_IN_NAMES.printArea, qualified(areas), sheet);
    const [columns, rows] = [titles.columns, titles.rows];
    const lines = [
      columns &&
        columns.first <= columns.last &&
        columns.last <= MAX_COLUMNS &&
        `$${columnLetters(columns.first)}:$${columnLetters(columns.last)}`,
      rows && rows.first <= rows.last && rows.last <= MAX_ROWS && `$${rows.first}:$${rows.last}`,
    ];
    book.addName(BUILT_IN_NAMES.printTitles, qualified(lines), sheet);
  }

  private countIn(given: string | undefined): number {
    if (given === undefined) return 1;
    if (!/^[1-9]\d{0,11}$/.test(given)) throw damaged(this.place);
    return Number(given);
  }

  private areaOf(left: number, rows: string | undefined, columns: string | undefined): Area | undefined {
    if (rows === undefined && columns === undefined) return undefined;
    const [top, height, width] = [this.row.number, Number(rows) || 1, Number(columns) || 1];
    return {
      top,
      left,
      bottom: Math.min(MAX_ROWS, top + Math.floor(height) - 1),
      right: Math.min(MAX_COLUMNS, left + Math.floor(width) - 1),
    };
  }

  private valueOf(attributes: Properties, text: string | TextRun[]): ForeignValue | undefined {
    const type = attributes['office:value-type'];
    if (attributes['calcext:value-type'] === 'error') return errorIn(plainTextOf(text)) ?? { error: '#VALUE!' };
    if (type === undefined || type === 'void') return text || undefined;
    if (type === 'string' || type === 'text') {
      const whole = attributes['office:string-value'] || text;
      return whole || (attributes['table:formula'] ? '' : undefined);
    }
    const given =
      attributes[type === 'date' || type === 'time' || type === 'boolean' ? `office:${type}-value` : 'office:value'];
    // Some exports give only the type and the text.
    if (!given) return text || undefined;
    const value =
      type === 'date'
        ? serialIn(given, this.book.date1904)
        : type === 'time'
          ? daysIn(given)
          : type === 'boolean'
            ? booleanIn(given)
            : numberIn(given);
    if (value === undefined) throw damaged(this.place);
    return value;
  }

  /** Here a cell says that it holds a date, and in an xlsx only its format does. */
  private showing(style: CellStyle, type: string | undefined, value: ForeignValue | undefined): CellStyle {
    if (typeof value !== 'number' || (type !== 'date' && type !== 'time' && type !== 'percentage')) return style;
    const byDate = Number.isInteger(value) ? SHOWN_AS.date : SHOWN_AS.dateAndTime;
    const byTime = value < 1 ? SHOWN_AS.time : SHOWN_AS.duration;
    const builtIn = type === 'date' ? byDate : type === 'time' ? byTime : SHOWN_AS.percentage;
    const known = this.formatted.get(style) ?? new Map<number, CellStyle>();
    let shown = known.get(builtIn);
    if (!shown) {
      const { isDate, pattern } = numberFormatOf(style.pattern ?? '');
      shown = (type === 'percentage' ? pattern !== 'General' : isDate)
        ? style
        : { ...style, pattern: undefined, builtIn };
      this.formatted.set(style, known.set(builtIn, shown));
    }
    return shown;
  }
}

const isHidden = (attributes: Properties): boolean => /^(collapse|filter)$/.test(attributes['table:visibility'] ?? '');
