import { CellType, LAST_COLUMN, type RowScanner, type Workbook } from '#workbook';
import type { RowFacts, Span } from './row-log.js';

/** `<t></t>` is the longest way to write an empty string, and few blank ones are longer than this. */
const EMPTY_STRING_BYTES = 7;
const BLANK_STRING_BYTES = 40;
const PRESERVES_SPACE = 0x20;

/** The facts of the row that a scanner is on. It also notes each column's sum, and the rows that it fills. */
export class ScannedFacts implements RowFacts {
  row = 0;
  filled = 0;
  numbers = 0;
  texts = 0;
  outside = 0;
  summed: Span | undefined;

  /** By column: the sum of the rows that were added, and how many numbers other than 0 are in it. */
  readonly sums = new Float64Array(LAST_COLUMN + 1);
  private readonly terms = new Int32Array(LAST_COLUMN + 1);
  /** By column outside the table: its first and last filled row. */
  readonly sideColumns = new Map<number, Span>();
  private readonly textCells = new Int32Array(LAST_COLUMN);
  private scanner!: RowScanner;

  constructor(
    private readonly workbook: Workbook,
    private readonly left: number,
    private readonly right: number,
  ) {}

  /** `careful` also finds the strings that are blank, which costs a look at each. */
  read(scanner: RowScanner, careful: boolean): void {
    const { left, right } = this;
    const { type, column } = scanner;
    let [numbers, texts] = [0, 0];
    this.scanner = scanner;
    this.row = scanner.row;
    this.outside = 0;
    this.summed = undefined;
    for (let cell = 0; cell < scanner.cellCount; cell++) {
      const isText = type[cell] >= CellType.SharedString && type[cell] <= CellType.FormulaString;
      const isOutside = column[cell] < left || column[cell] > right;
      if (type[cell] === CellType.Blank && !isUncalculated(scanner, cell)) continue;
      if (isText && (careful || isOutside) && this.isBlank(cell)) continue;
      if (isOutside) this.noteOutside(column[cell]);
      else if (isText) this.textCells[texts++] = cell;
      else numbers++;
    }
    this.numbers = numbers;
    this.texts = texts;
    this.filled = numbers + texts;
  }

  text = (nth: number): string => this.textOf(this.textCells[nth]);

  addToSums(): void {
    const { scanner, sums, terms } = this;
    for (let cell = 0; cell < scanner.cellCount; cell++) {
      if (scanner.type[cell] !== CellType.Number) continue;
      const number = scanner.number(cell);
      sums[scanner.column[cell]] += number;
      if (number !== 0) terms[scanner.column[cell]]++;
    }
  }

  /** Whether one of the row's numbers is the sum of those above it, and of too many for that to be chance. */
  repeatsSum(): boolean {
    const { scanner } = this;
    for (let cell = 0; cell < scanner.cellCount; cell++) {
      const column = scanner.column[cell];
      const isTried = scanner.type[cell] === CellType.Number && this.terms[column] >= 4;
      if (isTried && equalsSum(scanner.number(cell), this.sums[column])) return true;
    }
    return false;
  }

  private textOf(cell: number): string {
    const { scanner } = this;
    const isShared = scanner.type[cell] === CellType.SharedString;
    return isShared ? this.workbook.strings.text(scanner.stringIndex[cell]) : scanner.storedText(cell);
  }

  private isBlank(cell: number): boolean {
    if (this.scanner.type[cell] !== CellType.SharedString) return this.textOf(cell).trim() === '';
    const { strings } = this.workbook;
    const index = this.scanner.stringIndex[cell];
    const start = strings.start(index);
    const length = strings.end(index) - start;
    if (length <= EMPTY_STRING_BYTES) return true;
    const mayBeBlank = strings.bytes[start + 2] === PRESERVES_SPACE || strings.bytes[start + 3] <= PRESERVES_SPACE;
    return length <= BLANK_STRING_BYTES && mayBeBlank && this.textOf(cell).trim() === '';
  }

  private noteOutside(column: number): void {
    const distance = (of: number): number => Math.max(this.left - of, of - this.right);
    if (this.outside === 0 || distance(column) < distance(this.outside)) this.outside = column;
    const span = this.sideColumns.get(column);
    if (span) span.bottom = this.row;
    else this.sideColumns.set(column, { top: this.row, bottom: this.row });
  }
}

/** A formula whose producer stored no result. One that gives "" has its result. */
export const isUncalculated = (scanner: RowScanner, cell: number): boolean =>
  scanner.formulaEnd[cell] > scanner.formulaStart[cell] &&
  scanner.type[cell] === CellType.Blank &&
  !scanner.bytes.toString('latin1', scanner.refEnd[cell], scanner.tagEnd[cell]).includes(' t="str"');

/** A typed total is often rounded to cents. */
export const equalsSum = (typed: number, sum: number): boolean =>
  Math.abs(typed - sum) <= 1e-9 * Math.abs(sum) || (Math.abs(sum) >= 1 && typed === Math.round(sum * 100) / 100);
