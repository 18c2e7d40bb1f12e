import type { BlockFile } from '../package/block-file.js';
import { type Deflated, deflated, type DeflatedEntry, joinedEntry } from '../package/deflate.js';

const BLOCK_BYTES = 1 << 18;
/** A call into Node costs as much as encoding so many characters here. */
const SHORT_TEXT = 64;
const BLOCKS_UNDER_WAY = 8;

/** ASCII markup that is written again and again, in words of four bytes, which copy quicker than characters. */
export class Snippet {
  readonly length: number;
  readonly words: Int32Array;

  constructor(markup: string) {
    const bytes = Buffer.from(markup.padEnd(4 * Math.ceil(markup.length / 4)), 'latin1');
    this.length = markup.length;
    this.words = Int32Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readInt32LE(4 * at));
  }
}

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Takes a zip entry's text piece by piece, and deflates it meanwhile. */
export class EntryWriter {
  private block = Buffer.allocUnsafe(BLOCK_BYTES);
  private view = viewOf(this.block);
  private used = 0;
  private cutBytes = 0;
  private readonly underWay: Promise<Deflated>[] = [];
  private readonly done: Deflated[] = [];

  constructor(
    readonly path: string,
    private readonly blockFile?: BlockFile,
  ) {}

  /** Whether the caller should wait for `drain`. */
  get isBehind(): boolean {
    return this.underWay.length > BLOCKS_UNDER_WAY;
  }

  /** The bytes written so far. */
  get size(): number {
    return this.cutBytes + this.used;
  }

  /** Takes a well-formed text. Many short ones are quicker than their sum, which would have to be built first. */
  write(text: string): this {
    const { length } = text;
    if (this.used + 3 * length > this.block.length) this.cut(3 * length);
    const { block } = this;
    let { used } = this;
    let at = 0;
    for (; at < length && length <= SHORT_TEXT; at++) {
      const unit = text.charCodeAt(at);
      if (unit < 0x80) block[used++] = unit;
      else if (unit >= 0x800 && unit < 0xd800) {
        block[used++] = 0xe0 | (unit >> 12);
        block[used++] = 0x80 | ((unit >> 6) & 0x3f);
        block[used++] = 0x80 | (unit & 0x3f);
      } else break;
    }
    this.used = at < length ? used + block.write(text.slice(at), used) : used;
    return this;
  }

  paste({ words, length }: Snippet): this {
    if (this.used + 4 * words.length > this.block.length) this.cut(4 * words.length);
    const { view, used } = this;
    for (let at = 0; at < words.length; at++) view.setInt32(used + 4 * at, words[at], true);
    this.used = used + length;
    return this;
  }

  /** Takes XML that is UTF-8 already. */
  copy(bytes: Buffer, start: number, end: number): this {
    if (this.used + end - start > this.block.length) this.cut(end - start);
    const { block } = this;
    let { used } = this;
    if (end - start > SHORT_TEXT) used += bytes.copy(block, used, start, end);
    else for (let at = start; at < end; at++) block[used++] = bytes[at];
    this.used = used;
    return this;
  }

  async drain(leaving = BLOCKS_UNDER_WAY / 2): Promise<void> {
    for (const stretch of await Promise.all(this.underWay.splice(0, this.underWay.length - leaving))) {
      this.done.push(this.blockFile?.keep(stretch) ?? stretch);
    }
  }

  /** All that was written, for a caller that has more to put around it. */
  async stretches(): Promise<Deflated[]> {
    this.cut(0);
    await this.drain(0);
    return this.done;
  }

  async end(text: string): Promise<DeflatedEntry> {
    return joinedEntry(this.path, await this.write(text).stretches());
  }

  /** Like `end`, for an entry whose start is known only now. */
  async between(start: string, end: string): Promise<DeflatedEntry> {
    this.done.unshift(await deflated(start));
    return this.end(end);
  }

  private cut(room: number): void {
    const block = deflated(this.block.subarray(0, this.used));
    block.catch(() => undefined); // It fails in `drain`.
    this.underWay.push(block);
    this.cutBytes += this.used;
    this.used = 0;
    if (room <= this.block.length) return;
    this.block = Buffer.allocUnsafe(room);
    this.view = viewOf(this.block);
  }
}
