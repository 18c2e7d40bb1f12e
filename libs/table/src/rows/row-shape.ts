import {
  type Cell,
  cellsOf,
  CellType,
  isTypedDate,
  LAST_COLUMN,
  type Row,
  type RowView,
  withoutResult,
  type Workbook,
} from '#workbook';
import { type Amount, amountIn } from '../amounts.js';
import type { ColumnFacts } from '../table.js';
import { labelIn, totalLabelOf } from '../wording.js';

/** What a cell holds. A `Filler` is a dash or a line that stands for nothing. */
export const Kind = { Blank: 0, Filler: 1, Word: 2, Figure: 3, Date: 4 } as const;
export type Kind = (typeof Kind)[keyof typeof Kind];
const KIND = 7;
/** Added to a kind: a word that may mark its row as no record, and a cell with a formula. */
const TELLING = 8;
const FORMULA = 16;
/** A row's label is among its first words. */
const WORDS_READ = 3;

const FILLER = /^[\s\-—–_=/*.`]*$/;
const MAY_BE_FIGURE = /^[^\d]{0,9}\d/;
const SPELLED_DATE = /^\s?(?:\d{1,2}:\d\d|\d{1,2}[ -]\p{L}{3,9}\.?[ -]\d{2,4}\b|\p{L}{3,9}\.? \d{1,2}, \d{4}\b)/u;
const NO_AMOUNT: Amount = { point: NaN, comma: NaN };

function kindOfText(text: string): Kind | Amount {
  if (MAY_BE_FIGURE.test(text))
    return isTypedDate(text) || SPELLED_DATE.test(text) ? Kind.Date : (amountIn(text) ?? Kind.Word);
  if (!FILLER.test(text)) return Kind.Word;
  return text.trim() === '' ? Kind.Blank : Kind.Filler;
}

export function kindOf(cell: Cell | undefined): Kind {
  if (!cell) return Kind.Blank;
  if (cell.type !== 'text') return cell.type === 'date' ? Kind.Date : cell.type === 'boolean' ? Kind.Word : Kind.Figure;
  const kind = kindOfText(cell.value);
  return typeof kind === 'number' ? kind : Kind.Figure;
}

const KIND_NAMES = ['empty', 'empty', 'word', 'figure', 'date'] as const;

/** In the terms in which a map tells what a column holds. */
export const cellKind = (cell: Cell | undefined): ColumnFacts['kind'] => KIND_NAMES[kindOf(cell)];

/**
 * One row at a time, as kinds and amounts, whatever its format. It is filled anew for each row and makes no objects,
 * since most rows are records like the one before, and need no closer look.
 */
export class RowShape {
  row = 0;
  /** How many of the table's own cells are filled: so many entries of the arrays are this row's. */
  count = 0;
  words = 0;
  figures = 0;
  /** Equal for rows whose cells are of the same kinds in the same columns. */
  pattern = 0;
  hasTellingWord = false;
  readonly columns = new Int32Array(LAST_COLUMN);
  readonly kinds = new Uint8Array(LAST_COLUMN);
  readonly points = new Float64Array(LAST_COLUMN);
  readonly commas = new Float64Array(LAST_COLUMN);
  /** The filled columns outside the table's own. */
  readonly outside: number[] = [];

  private known: Row | undefined;
  private source!: { view: RowView; workbook: Workbook };
  /** By shared string, for those that are words: their kind. */
  private wordKinds?: Uint8Array;

  constructor(
    private readonly left: number,
    private readonly right: number,
    private readonly titles: ReadonlySet<string>,
  ) {}

  /** The row with all its cells. */
  get whole(): Row {
    return (this.known ??= { number: this.row, cells: cellsOf(this.source.view.scanned(), this.source.workbook) });
  }

  takeCells(row: Row): void {
    this.begin(row.number, row);
    for (let at = 0; at < row.cells.length; at++) {
      const cell = row.cells[at];
      if (cell) this.putCell(at + 1, cell, cell.formula === undefined ? 0 : FORMULA);
    }
  }

  /** The same as `takeCells`, but quicker. The workbook's strings must be loaded. */
  takeScanned(view: RowView, workbook: Workbook): void {
    this.begin(view.row, undefined);
    if (this.source?.view !== view) this.source = { view, workbook };
    const wordKinds = (this.wordKinds ??= new Uint8Array(workbook.strings.count));
    const { type, column, style, stringIndex, formulaStart, formulaEnd } = view;
    for (let at = 0; at < view.cellCount; at++) {
      const formula = formulaEnd[at] > formulaStart[at] ? FORMULA : 0;
      if (type[at] === CellType.SharedString) {
        const index = stringIndex[at];
        if (wordKinds[index]) this.put(column[at], wordKinds[index] | formula, NaN, NaN);
        else wordKinds[index] = this.putText(column[at], workbook.strings.text(index), formula);
      } else if (type[at] === CellType.Number) {
        const { isDate, pattern } = workbook.styles.numberFormat(style[at]);
        const value = view.number(at);
        this.put(column[at], (isDate && !isDuration(pattern) ? Kind.Date : Kind.Figure) | formula, value, value);
      } else if (type[at] !== CellType.Blank || formula) {
        const cell = workbook.cellAt(view, at) ?? (formula ? withoutResult(view.scanned(), at) : undefined);
        if (cell) this.putCell(column[at], cell, formula);
      }
    }
  }

  kindAt(at: number): Kind {
    return (this.kinds[at] & KIND) as Kind;
  }

  private begin(row: number, known: Row | undefined): void {
    this.row = row;
    this.known = known;
    this.count = this.words = this.figures = this.pattern = 0;
    this.hasTellingWord = false;
    if (this.outside.length > 0) this.outside.length = 0;
  }

  private putCell(column: number, cell: Cell, formula: number): void {
    if (cell.type === 'text') return void this.putText(column, cell.value, formula);
    const kind = cell.type === 'date' && isDuration(cell.format.pattern) ? Kind.Figure : kindOf(cell);
    const value = typeof cell.value === 'number' ? cell.value : NaN;
    this.put(column, kind | formula, value, value);
  }

  /** Gives the kind of a word, and 0 for any other text. */
  private putText(column: number, text: string, formula: number): number {
    const found = kindOfText(text);
    const isWord = found === Kind.Word;
    const kind = typeof found !== 'number' ? Kind.Figure : isWord && this.isTelling(text) ? found | TELLING : found;
    const { point, comma } = typeof found === 'number' ? NO_AMOUNT : found;
    if (kind !== Kind.Blank) this.put(column, kind | formula, point, comma);
    return isWord ? kind : 0;
  }

  private isTelling(text: string): boolean {
    return this.titles.has(text.trim()) || labelIn(text) !== undefined || totalLabelOf(text) !== undefined;
  }

  private put(column: number, marked: number, point: number, comma: number): void {
    if (column < this.left || column > this.right) return void this.outside.push(column);
    let kind = marked;
    if ((kind & KIND) === Kind.Figure) this.figures++;
    else if ((kind & KIND) === Kind.Word && ++this.words > WORDS_READ) kind &= ~TELLING;
    if (kind & TELLING) this.hasTellingWord = true;
    this.pattern = (Math.imul(this.pattern, 0x01000193) + column * 32 + kind) & 0x3fffffff;
    const at = this.count++;
    this.columns[at] = column;
    this.kinds[at] = kind;
    this.points[at] = point;
    this.commas[at] = comma;
  }
}

/** Hours that add up, as `[h]:mm` shows them. */
const isDuration = (pattern: string): boolean => pattern.includes('[h');
