/** The values of a sheet's rows at about four bytes a cell, for a reader who would else inflate and scan them again. */
import { CellType, findColumn, type RowScanner, type RowValues } from './row-scanner.js';

const PAGE_SLOTS = 1 << 18;
/** A row's slots hold its number, its way and attributes, and then each cell's value. */
const HEAD_SLOTS = 2;
const MOST_WAYS = 1 << 15;
/** Texts that are not in the string table take much more room than four bytes. */
const MOST_TEXT_BYTES = 1 << 18;
const MOST_CENTS = 2 ** 30;

/** Where a row has cells, and of what types and styles. A table has few ways. */
interface Way {
  number: number;
  column: Int32Array;
  type: Int32Array;
  style: Int32Array;
}

export class RowStore {
  private pages: Int32Array[] = [];
  private used = PAGE_SLOTS;
  /** The numbers that are no whole hundredths. */
  private numbers: number[] = [];
  private readonly texts: string[] = [];
  private textBytes = 0;
  private readonly ways: Way[] = [];
  private readonly waysByHash = new Map<number, Way[]>();
  private lastWay?: Way;
  private readonly attributes = new Map<string, number>();
  private lastTag: Buffer = Buffer.alloc(1);
  private lastAttributes = 0;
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

  add(scanner: RowScanner): void {
    if (this.room < 0) return;
    const { cellCount, type, stringIndex } = scanner;
    if (this.used + HEAD_SLOTS + cellCount >= PAGE_SLOTS) {
      this.pages.push(new Int32Array(PAGE_SLOTS));
      this.used = 0;
    }
    const page = this.pages[this.pages.length - 1];
    let at = this.used;
    page[at++] = scanner.row;
    page[at++] = this.wayOf(scanner).number | (this.attributesOf(scanner) << 16);
    for (let cell = 0; cell < cellCount; cell++, at++) {
      if (type[cell] === CellType.SharedString) page[at] = stringIndex[cell];
      else if (type[cell] === CellType.Number) page[at] = this.slotOfNumber(scanner, cell);
      else if (type[cell] !== CellType.Blank) page[at] = this.slotOfText(scanner, cell);
    }
    this.room -= 4 * (at - this.used);
    this.used = at;
    if (Math.max(this.ways.length, this.attributes.size) >= MOST_WAYS) this.room = -1;
    if (this.room < 0) [this.pages, this.numbers] = [[], []];
  }

  /** The rows in runs, as a scanner gives them. */
  *runs(): Generator<StoredRun> {
    const { ways, numbers, texts } = this;
    const attributes = [...this.attributes.keys()];
    for (const page of this.pages) yield new StoredRun(this.place, page, { ways, attributes, numbers, texts });
  }

  /** An even slot holds hundredths, and an odd one a place in `numbers`. */
  private slotOfNumber(scanner: RowScanner, cell: number): number {
    const value = scanner.number(cell);
    const cents = Math.round(100 * value) | 0;
    if (Object.is(cents / 100, value) && Math.abs(cents) < MOST_CENTS) return 2 * cents;
    // What is no number is read as the text that it is.
    if (!Number.isFinite(value)) this.firstLacking[scanner.column[cell]] ??= scanner.row;
    this.room -= 8;
    return 2 * this.numbers.push(value) - 1;
  }

  /** A slot holds a place in `texts` or, negated, the one character of a Boolean. */
  private slotOfText(scanner: RowScanner, cell: number): number {
    const digit = scanner.loneDigit(cell);
    if (digit) return -digit;
    this.textBytes += scanner.cellEnd[cell] - scanner.cellStart[cell];
    if (this.textBytes <= MOST_TEXT_BYTES) return this.texts.push(scanner.storedText(cell)) - 1;
    this.firstLacking[scanner.column[cell]] ??= scanner.row;
    return 0;
  }

  private wayOf(scanner: RowScanner): Way {
    if (this.lastWay && isWayOf(this.lastWay, scanner)) return this.lastWay;
    const { cellCount, column, type, style } = scanner;
    let hash = 0;
    for (let at = 0; at < cellCount; at++) {
      hash = (Math.imul(Math.imul(hash, 0x01000193) + 8 * column[at] + type[at], 0x01000193) + style[at]) & 0x3fffffff;
    }
    const alike = this.waysByHash.get(hash) ?? [];
    let way = alike.find((known) => isWayOf(known, scanner));
    if (!way) {
      const own = (values: Int32Array): Int32Array => values.slice(0, cellCount);
      way = { number: this.ways.length, column: own(column), type: own(type), style: own(style) };
      this.ways.push(way);
      this.waysByHash.set(hash, [...alike, way]);
      this.room -= 12 * cellCount + 500;
    }
    return (this.lastWay = way);
  }

  private attributesOf(scanner: RowScanner): number {
    const { bytes, rowRefEnd, rowTagEnd } = scanner;
    const { lastTag } = this;
    let same = 0;
    while (same < lastTag.length && lastTag[same] === bytes[rowRefEnd + same]) same++;
    if (same === rowTagEnd - rowRefEnd) return this.lastAttributes;
    const attributes = scanner.attributes();
    if (!this.attributes.has(attributes)) {
      this.attributes.set(attributes, this.attributes.size);
      this.room -= rowTagEnd - rowRefEnd;
    }
    this.lastTag = bytes.subarray(rowRefEnd, rowTagEnd);
    return (this.lastAttributes = this.attributes.get(attributes) ?? 0);
  }
}

function isWayOf(way: Way, { cellCount, column, type, style }: RowScanner): boolean {
  if (way.column.length !== cellCount) return false;
  for (let at = 0; at < cellCount; at++) {
    if (way.column[at] !== column[at] || way.type[at] !== type[at] || way.style[at] !== style[at]) return false;
  }
  return true;
}

interface Lists {
  ways: readonly Way[];
  attributes: readonly string[];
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
    ({ column: this.column, type: this.type, style: this.style } = this.lists.ways[page[start + 1] & 0xffff]);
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
    return this.lists.attributes[this.page[this.start + 1] >> 16];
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
