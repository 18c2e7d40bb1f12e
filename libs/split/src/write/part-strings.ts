import { type SharedStrings, XML_DECLARATION } from '#workbook';
import { type Deflated, deflated } from '../output/part-zip.js';
import { copyBytes } from './bytes.js';

const CHUNK_BYTES = 1 << 19;
const OPEN = Buffer.from('<si>').readUInt32LE();
const CLOSE = Buffer.from('</si').readUInt32LE();
const GREATER = 0x3e;

/**
 * Remembers which strings the parts have already, in a fixed amount of memory. It forgets when two meet in one slot,
 * and a part then holds that string twice, which is harmless.
 */
export class StringCache {
  /** Pairs of a table's number and a place in that table. */
  readonly slots: Int32Array;
  readonly shift: number;
  tables = 0;

  constructor(
    readonly source: SharedStrings,
    parts: number,
  ) {
    const bits = Math.min(20, Math.ceil(Math.log2(16 * (source.count + 1) * parts)));
    this.slots = new Int32Array(2 << bits);
    this.shift = 32 - bits;
  }
}

/** The string table of one part: only the strings that its own cells use. */
export class PartStrings {
  private readonly number: number;
  private sourceIndexes = new Int32Array(16);
  private count = 0;
  private items?: Promise<Deflated[]>;

  /** The strings of `common`, which must be complete by now, come first. */
  constructor(
    private readonly cache: StringCache,
    private readonly common?: PartStrings,
  ) {
    this.number = ++cache.tables;
  }

  /** The index in this table of the source's string. */
  indexOf(sourceIndex: number): number {
    const { slots, shift } = this.cache;
    const slot = (Math.imul(sourceIndex + Math.imul(this.number, 0x632be5ab), 0x9e3779b1) >>> shift) << 1;
    if (slots[slot] !== this.number || this.sourceIndexes[slots[slot + 1]] !== sourceIndex) {
      if (this.count === this.sourceIndexes.length) this.grow();
      slots[slot] = this.number;
      slots[slot + 1] = this.count;
      this.sourceIndexes[this.count++] = sourceIndex;
    }
    return slots[slot + 1] + (this.common?.count ?? 0);
  }

  async deflate(namespace: string): Promise<Deflated[]> {
    const count = this.count + (this.common?.count ?? 0);
    const start = `${XML_DECLARATION}<sst xmlns="${namespace}" count="${count}" uniqueCount="${count}">`;
    const common = this.common && (this.common.items ??= this.common.deflateItems());
    return (await Promise.all([deflated(start), common ?? [], this.deflateItems(), deflated('</sst>')])).flat();
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.count);
    larger.set(this.sourceIndexes);
    this.sourceIndexes = larger;
  }

  private async deflateItems(): Promise<Deflated[]> {
    const { source } = this.cache;
    const from = new DataView(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
    const chunks: Deflated[] = [];
    for (let next = 0; next < this.count;) {
      let [end, length] = [next, 0];
      for (; end < this.count && length < CHUNK_BYTES; end++) {
        const index = this.sourceIndexes[end];
        length += '<si></si>'.length - source.start(index) + source.end(index);
      }
      const bytes = Buffer.allocUnsafe(length);
      const to = new DataView(bytes.buffer, bytes.byteOffset, length);
      for (let at = 0; next < end; next++) {
        const index = this.sourceIndexes[next];
        to.setUint32(at, OPEN, true);
        at = copyBytes(from, source.start(index), source.end(index), to, at + 4);
        to.setUint32(at, CLOSE, true);
        bytes[at + 4] = GREATER;
        at += 5;
      }
      chunks.push(await deflated(bytes));
    }
    return chunks;
  }
}
