import { cellTooLong, damaged, entryTooLarge } from '../errors.js';
import { MAX_CELL_CHARACTERS, MAX_STRINGS_BYTES } from '../limits.js';
import type { Package } from '../package/package.js';
import { plainXml } from '../xml/plain-stream.js';
import { richTextOf } from './rich-text.js';

const [SLASH, LESS, GREATER, I, S, T, SPACE] = Buffer.from('/<>ist ');
const MAX_STRINGS = 30_000_000;
const CACHE_SLOTS = 1 << 12;
const MOST_REMEMBERED = { bytes: 24 * 2 ** 20, slots: 1 << 19 };

/**
 * A workbook's string table, kept as XML so that a string can be copied into a part with its formatting.
 * It loads only as far as it is asked to, so a look at a large sheet's first rows stays quick.
 */
export class SharedStrings {
  /** Without prefixes, comments or CDATA. */
  bytes: Buffer = Buffer.alloc(0);
  /** How many are loaded. */
  count = 0;
  readonly bytesTotal: number;
  bytesRead = 0;

  /** Where each `<si>`'s content starts and ends. */
  private bounds = new Uint32Array(1 << 12);
  private initials = new Uint8Array(1 << 11);
  private used = 0;
  private scanned = 0;
  private readonly chunks?: AsyncGenerator<Buffer>;
  private cachedIndex = new Int32Array(CACHE_SLOTS).fill(-1);
  private cachedText = new Array<string>(CACHE_SLOTS).fill('');
  private readonly place: string;

  constructor(source: Package, path: string | undefined) {
    this.place = path ?? 'sharedStrings.xml';
    this.bytesTotal = path ? source.entry(path).size : 0;
    if (this.bytesTotal > MAX_STRINGS_BYTES) throw entryTooLarge(this.place);
    if (path) this.chunks = plainXml(source.stream(path), path);
  }

  /** Loads at least `count` strings, or all. `onProgress` is called as `bytesRead` grows. One call at a time. */
  async load(count = Infinity, onProgress?: () => void): Promise<void> {
    while (this.chunks && this.count < count) {
      const next = await this.chunks.next();
      if (next.done) return;
      this.append(next.value);
      this.index();
      onProgress?.();
    }
  }

  /** Where the content of a string's `<si>` starts in `bytes`. */
  start(index: number): number {
    if (index >= this.count) throw damaged(this.place);
    return this.bounds[2 * index];
  }

  end(index: number): number {
    return this.bounds[2 * index + 1];
  }

  /** The first byte of a plain string's text, else 0. It is kept apart, where the processor's cache can hold it. */
  initial(index: number): number {
    if (index >= this.count) throw damaged(this.place);
    return this.initials[index];
  }

  /** For a caller that reads every text more than once: a table of moderate size then decodes each only once. */
  rememberTexts(): void {
    if (this.bytesTotal > MOST_REMEMBERED.bytes) return;
    let slots = CACHE_SLOTS;
    // No string takes fewer bytes than `<si><t>x</t></si>`.
    while (slots < Math.min(this.bytesTotal / 17, MOST_REMEMBERED.slots)) slots *= 2;
    this.cachedIndex = new Int32Array(slots).fill(-1);
    this.cachedText = new Array<string>(slots).fill('');
  }

  text(index: number): string {
    const slot = index & (this.cachedIndex.length - 1);
    if (this.cachedIndex[slot] !== index) {
      this.cachedText[slot] = richTextOf(this.bytes.toString('utf8', this.start(index), this.end(index)));
      this.cachedIndex[slot] = index;
    }
    return this.cachedText[slot];
  }

  private append(chunk: Buffer): void {
    const needed = this.used + chunk.length;
    if (needed > this.bytes.length) {
      if (needed > MAX_STRINGS_BYTES) throw entryTooLarge(this.place);
      // Pages that are never written cost no memory, so a size that lies is harmless.
      const larger = Buffer.allocUnsafeSlow(needed > this.bytesTotal ? 2 * needed : this.bytesTotal);
      this.bytes.copy(larger, 0, 0, this.used);
      this.bytes = larger;
    }
    this.used += chunk.copy(this.bytes, this.used);
    this.bytesRead = Math.min(this.used, this.bytesTotal);
  }

  /** Adds the strings that have become whole. Only `<si>` and `</si>` have an `i` after `s` at a name's start. */
  private index(): void {
    const { bytes: b, used } = this;
    let start = -1;
    for (let at = this.scanned; at + 4 < used; at++) {
      if (b[at] !== LESS) continue;
      const isEnd = b[at + 1] === SLASH;
      const name = isEnd ? at + 2 : at + 1;
      const after = b[name + 2];
      if (b[name] !== S || b[name + 1] !== I || (after !== GREATER && after !== SLASH && after > SPACE)) continue;
      let close = name + 2;
      while (close < used && b[close] !== GREATER) close++;
      if (close === used) break;
      if (isEnd === start < 0) throw damaged(this.place);
      if (isEnd || b[close - 1] === SLASH) {
        this.add(isEnd ? start : at, at);
        this.scanned = close + 1;
        start = -1;
      } else start = close + 1;
      at = close;
    }
    if (used - this.scanned > 64 * MAX_CELL_CHARACTERS) throw cellTooLong(this.place);
  }

  private add(start: number, end: number): void {
    if (2 * this.count === this.bounds.length) {
      if (this.count > MAX_STRINGS) throw entryTooLarge(this.place);
      const larger = new Uint32Array(2 * this.bounds.length);
      larger.set(this.bounds);
      this.bounds = larger;
      const initials = new Uint8Array(2 * this.count);
      initials.set(this.initials);
      this.initials = initials;
    }
    const { bytes } = this;
    if (end - start > 3 && bytes[start + 1] === T && bytes[start + 2] === GREATER)
      this.initials[this.count] = bytes[start + 3];
    this.bounds[2 * this.count] = start;
    this.bounds[2 * this.count++ + 1] = end;
    if (end - start > MAX_CELL_CHARACTERS && this.text(this.count - 1).length > MAX_CELL_CHARACTERS) {
      throw cellTooLong(`${this.text(this.count - 1).slice(0, 20)}…`);
    }
  }
}
