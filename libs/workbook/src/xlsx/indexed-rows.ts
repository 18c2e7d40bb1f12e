import { MAX_CELL_CHARACTERS } from '../limits.js';
import { CELLS } from './row-layout.js';
import { CellType, findColumn, type RowScanner, rowScannerFor, type RowView } from './row-scanner.js';
import { indexRun } from './run-jobs.js';

const MOST_REMEMBERED_BYTES = 16 << 20;

/** How a row is stored: its attributes, and where it has cells of what types and styles. A table has few ways. */
export interface Way {
  readonly attributes: string;
  readonly column: Int32Array;
  readonly type: Int32Array;
  readonly style: Int32Array;
  readonly filledCount: number;
  /** Which of the cells have formulas. */
  readonly formulaCells: readonly number[];
}

export const bytesOfWay = ({ column, attributes }: Way): number => 12 * column.length + attributes.length + 600;

const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

/** Steps through runs of rows by their indexes, which any thread may have made. It scans only a row that is asked for. */
export class IndexedRows implements RowView {
  bytes: Buffer = Buffer.alloc(0);
  row = 0;
  /** White space may come first. */
  rowStart = 0;
  rowEnd = 0;
  way!: Way;
  cellCount = 0;
  filledCount = 0;
  formulaCount = 0;
  column: Int32Array = new Int32Array(0);
  type = this.column;
  style = this.column;
  /** Each cell's value as the index has it, which for a `SharedString` is its index. */
  readonly stringIndex = new Int32Array(CELLS);
  readonly formulaStart = new Int32Array(CELLS);
  readonly formulaEnd = new Int32Array(CELLS);

  private readonly runScanner: RowScanner;
  private isLoaded = false;
  /** For the first row of each way, which spares most runs their loading. */
  private readonly rowScanner: RowScanner;
  private index = this.column;
  private at = 0;
  private waysOfRun: Way[] = [];
  private readonly waysByHash = new Map<number, Way[]>();
  private rememberedBytes = 0;

  constructor(readonly place: string) {
    this.runScanner = rowScannerFor(place);
    this.rowScanner = rowScannerFor(place);
  }

  /** The index must last until `next` has returned false. Set `row` first, unless the run follows the last one. */
  load(run: Buffer, index: Uint8Array): void {
    this.isLoaded = false;
    this.bytes = run;
    this.index = wordsOf(index);
    this.at = this.rowEnd = 0;
    this.waysOfRun = [];
  }

  next(): boolean {
    if (this.at === this.index.length && !this.indexTheRest()) return false;
    const { index, stringIndex, row: previous } = this;
    let { at } = this;
    this.row = index[at++];
    const wayNumber = index[at++];
    this.rowStart = this.rowEnd;
    this.rowEnd = index[at++];
    // The scanner refuses rows that are out of order, and cells that are too long.
    if (this.row <= previous || this.rowEnd - this.rowStart > MAX_CELL_CHARACTERS)
      this.scanner.seek(this.rowStart, previous);
    const way = (this.waysOfRun[wayNumber] ??= this.wayOfRow());
    if (way !== this.way) this.use(way);
    for (let cell = 0; cell < way.column.length; cell++) stringIndex[cell] = index[at++];
    for (const cell of way.formulaCells) {
      this.formulaStart[cell] = index[at++];
      this.formulaEnd[cell] = index[at++];
    }
    this.at = at;
    return true;
  }

  scanned(): RowScanner {
    if (this.scanner.rowEnd !== this.rowEnd) this.scanner.seek(this.rowStart, this.row - 1);
    return this.scanner;
  }

  find(column: number): number {
    return findColumn(this, column);
  }

  attributes(): string {
    return this.way.attributes;
  }

  number(cell: number): number {
    const value = this.stringIndex[cell];
    return value & 1 ? this.scanner.numberFrom(value >>> 1) : (value >> 1) / 100;
  }

  storedText(cell: number): string {
    const value = this.stringIndex[cell];
    const isDigit = value < 0 && this.type[cell] === CellType.Boolean;
    return isDigit ? String.fromCharCode(-value) : this.scanned().storedText(cell);
  }

  private get scanner(): RowScanner {
    if (!this.isLoaded) this.runScanner.load(this.bytes);
    this.isLoaded = true;
    return this.runScanner;
  }

  /** An index ends before a row in an unusual form. The scanner rewrites all from there on, or refuses it. */
  private indexTheRest(): boolean {
    if (this.rowEnd === this.bytes.length) return false;
    const { scanner } = this;
    if (!scanner.seek(this.rowEnd, this.row)) return false;
    this.load(scanner.bytes, new Uint8Array(indexRun([scanner.bytes])));
    return true;
  }

  private use(way: Way): void {
    if (this.formulaCount > 0) {
      for (const cell of this.way.formulaCells) this.formulaStart[cell] = this.formulaEnd[cell] = 0;
    }
    this.way = way;
    ({ column: this.column, type: this.type, style: this.style, filledCount: this.filledCount } = way);
    this.cellCount = way.column.length;
    this.formulaCount = way.formulaCells.length;
  }

  /** The same object for the rows of all runs, so that others can remember what they found out about it. */
  private wayOfRow(): Way {
    const scanner = this.rowScanner;
    scanner.load(this.bytes.subarray(this.rowStart, this.rowEnd));
    scanner.seek(0, 0);
    const { cellCount, filledCount, column, type, style, formulaStart, formulaEnd } = scanner;
    const attributes = scanner.attributes();
    const formulaCells: number[] = [];
    let hash = 0;
    for (let at = 0; at < attributes.length; at++) hash = Math.imul(hash, 0x01000193) + attributes.charCodeAt(at);
    for (let at = 0; at < cellCount; at++) {
      const hasFormula = formulaEnd[at] > formulaStart[at];
      if (hasFormula) formulaCells.push(at);
      const kind = 16 * column[at] + 2 * type[at] + Number(hasFormula);
      hash = Math.imul(Math.imul(hash, 0x01000193) + kind, 0x01000193) + style[at];
    }
    hash &= 0x3fffffff;
    const isSame = (way: Way): boolean =>
      way.attributes === attributes &&
      way.column.length === cellCount &&
      way.column.every((own, at) => own === column[at] && way.type[at] === type[at] && way.style[at] === style[at]) &&
      way.formulaCells.length === formulaCells.length &&
      way.formulaCells.every((cell, nth) => cell === formulaCells[nth]);
    const alike = this.waysByHash.get(hash) ?? [];
    const known = alike.find(isSame);
    if (known) return known;

    const own = (values: Int32Array): Int32Array => values.slice(0, cellCount);
    const way = { attributes, column: own(column), type: own(type), style: own(style), filledCount, formulaCells };
    if ((this.rememberedBytes += bytesOfWay(way)) > MOST_REMEMBERED_BYTES) {
      this.waysByHash.clear();
      this.rememberedBytes = 0;
    }
    this.waysByHash.set(hash, [...alike, way]);
    return way;
  }
}
