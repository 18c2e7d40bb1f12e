/** The values of a sheet's rows at about four bytes a cell, for a reader who would else inflate and scan them again. */
import { bytesOfWay, type IndexedRows, type Way } from './indexed-rows.js';
import { CellType, findColumn, type RowValues } from './row-scanner.js';

const PAGE_SLOTS = 1 << 18;
/** A row's slots hold its number, its way, and then each cell's value. */
const HEAD_SLOTS = 2;
const MOST_WAYS = 1 << 15;
/** Texts that are not in the string table take much more room than four bytes. */
const MOST_TEXT_BYTES = 1 << 18;
const MOST_CENTS = 2 ** 30;

export class RowStore {
  private pages: Int32Array[] = [];
  private used = PAGE_SLOTS;
  /** The numbers that are no whole hundredths. */
  private numbers: number[] = [];
  private readonly texts: string[] = [];
  private textBytes = 0;
  private readonly wayNumbers = new Map<Way, number>();
  /** By column: the first row whose text was not kept. */
  private readonly firstLacking: (number | undefined)[] = [];

  /** It keeps nothing of a sheet that needs more than `room` bytes. */
  constructor(
    private readonly place: string,
    private room: number,
  ) {}

  /** Whether it has all values of these columns, down to this row. */
  holds(lastRow: number, wants: (column: number) => boolean): boolean {
    return this.room >= 0 && this.firstLacking.every((row = Infinity, column) => row > lastRow || !wants(column));
  }

  add(rows: IndexedRows): void {
    if (this.room < 0) return;
    const { cellCount, type, stringIndex: values } = rows;
    if (this.used + HEAD_SLOTS + cellCount >= PAGE_SLOTS) {
      this.pages.push(new Int32Array(PAGE_SLOTS));
      this.used = 0;
    }
    const page = this.pages[this.pages.length - 1];
    let at = this.used;
    page[at++] = rows.row;
    page[at++] = this.wayNumbers.get(rows.way) ?? this.addWay(rows.way);
    for (let cell = 0; cell < cellCount; cell++, at++) {
      const value = values[cell];
      if (type[cell] === CellType.Number) page[at] = value & 1 ? this.slotOfNumber(rows, cell) : value;
      else if (type[cell] === CellType.SharedString || type[cell] === CellType.Blank || value < 0) page[at] = value;
      else page[at] = this.slotOfText(rows, cell);
    }
    this.room -= 4 * (at - this.used);
    this.used = at;
    if (this.room < 0 || this.wayNumbers.size >= MOST_WAYS) this.forget();
  }

  /** Gives its memory up. */
  forget(): void {
    [this.pages, this.numbers, this.room] = [[], [], -1];
    this.wayNumbers.clear();
  }

  /** The rows in runs, as a scanner gives them. */
  *runs(): Generator<StoredRun> {
    const lists = { ways: [...this.wayNumbers.keys()], numbers: this.numbers, texts: this.texts };
    for (const page of this.pages) yield new StoredRun(this.place, page, lists);
  }

  /** An even slot holds hundredths, and an odd one a place in `numbers`. */
  private slotOfNumber(rows: IndexedRows, cell: number): number {
    const value = rows.number(cell);
    // Excel writes 554.72 as 554.72000000000003.
    const cents = Math.round(100 * value) | 0;
    if (Object.is(cents / 100, value) && Math.abs(cents) < MOST_CENTS) return 2 * cents;
    // What is no number is read as the text that it is.
    if (!Number.isFinite(value)) this.firstLacking[rows.column[cell]] ??= rows.row;
    this.room -= 8;
    return 2 * this.numbers.push(value) - 1;
  }

  /** A slot holds a place in `texts` or, negated, the one character of a Boolean. */
  private slotOfText(rows: IndexedRows, cell: number): number {
    if (this.textBytes <= MOST_TEXT_BYTES)
      this.textBytes += rows.scanned().cellEnd[cell] - rows.scanned().cellStart[cell];
    if (this.textBytes <= MOST_TEXT_BYTES) return this.texts.push(rows.storedText(cell)) - 1;
    this.firstLacking[rows.column[cell]] ??= rows.row;
    return 0;
  }

  private addWay(way: Way): number {
    this.room -= bytesOfWay(way);
    return this.wayNumbers.set(way, this.wayNumbers.size).size - 1;
  }
}

interface Lists {
  ways: readonly Way[];
  numbers: readonly number[];
  texts: readonly string[];
}

/** One page's rows. */
class StoredRun implements RowValues {
  row = 0;
  cellCount = 0;
  column: Int32Array = new Int32Array(0);
  type = this.column;
  style = this.column;
  /** Each cell's slot, which for a `SharedString` is its index. */
  stringIndex = this.column;
  private start = 0;
  private end = 0;

  constructor(
    readonly place: string,
    private readonly page: Int32Array,
    private readonly lists: Lists,
  ) {}

  next(): boolean {
    const { page, end: start } = this;
    if (page[start] === 0) return false;
    ({ column: this.column, type: this.type, style: this.style } = this.lists.ways[page[start + 1]]);
    const cellCount = (this.cellCount = this.column.length);
    if (this.stringIndex.length < cellCount) this.stringIndex = new Int32Array(cellCount);
    for (let cell = 0; cell < cellCount; cell++) this.stringIndex[cell] = page[start + HEAD_SLOTS + cell];
    this.row = page[start];
    this.start = start;
    this.end = start + HEAD_SLOTS + cellCount;
    return true;
  }

  find(column: number): number {
    return findColumn(this, column);
  }

  attributes(): string {
    return this.lists.ways[this.page[this.start + 1]].attributes;
  }

  number(cell: number): number {
    const slot = this.stringIndex[cell];
    return slot & 1 ? this.lists.numbers[slot >> 1] : (slot >> 1) / 100;
  }

  storedText(cell: number): string {
    const slot = this.stringIndex[cell];
    return slot < 0 ? String.fromCharCode(-slot) : this.lists.texts[slot];
  }
}
