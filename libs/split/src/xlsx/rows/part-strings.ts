import { type Deflated, deflated, type SharedStrings, XML_DECLARATION } from '#workbook';
import { copyBytes } from './bytes.js';

const STRINGS_A_CHUNK = 1 << 13;
const OPEN = Buffer.from('<si>').readUInt32LE();
const CLOSE = Buffer.from('</si').readUInt32LE();
const GREATER = 0x3e;

/**
 * Remembers which strings the parts have already, in a fixed amount of memory. It forgets when two meet in one slot,
 * and a part then holds that string twice, which is harmless.
 */
export class StringCache {
  /** Triples of a table's number, a source index, and that string's place in the table. */
  readonly slots: Int32Array;
  readonly shift: number;
  tables = 0;

  constructor(
    readonly source: SharedStrings,
    parts: number,
  ) {
    // A small cache stays in the processor's, and so is worth more than the few strings that it lets repeat.
    const bits = Math.min(20, Math.max(15, Math.ceil(Math.log2(256 * parts))));
    this.slots = new Int32Array(3 << bits);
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
    const slot = 3 * (Math.imul(sourceIndex + Math.imul(this.number, 0x632be5ab), 0x9e3779b1) >>> shift);
    if (slots[slot] !== this.number || slots[slot + 1] !== sourceIndex) {
      if (this.count === this.sourceIndexes.length) this.grow();
      slots[slot] = this.number;
      slots[slot + 1] = sourceIndex;
      slots[slot + 2] = this.count + (this.common?.count ?? 0);
      this.sourceIndexes[this.count++] = sourceIndex;
    }
    return slots[slot + 2];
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
    const chunks: Deflated[] = [];
    for (let next = 0; next < this.count; next += STRINGS_A_CHUNK) {
      const indexes = this.sourceIndexes.subarray(next, Math.min(this.count, next + STRINGS_A_CHUNK));
      chunks.push(await deflated(itemsXml(this.cache.source, indexes)));
    }
    return chunks;
  }
}

const [starts, ends, fetched] = [STRINGS_A_CHUNK, STRINGS_A_CHUNK, 1].map((length) => new Int32Array(length));

function itemsXml(source: SharedStrings, indexes: Int32Array): Buffer {
  // A part's strings lie far apart. In short loops without branches, the processor fetches many of them at once.
  let length = 0;
  for (let nth = 0; nth < indexes.length; nth++) {
    length += '<si></si>'.length - (starts[nth] = source.start(indexes[nth])) + (ends[nth] = source.end(indexes[nth]));
  }
  const xml = source.bytes;
  for (let nth = 0; nth < indexes.length; nth++) fetched[0] ^= xml[starts[nth]] ^ xml[ends[nth]];

  const bytes = Buffer.allocUnsafe(length);
  const from = new DataView(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const to = new DataView(bytes.buffer, bytes.byteOffset, length);
  for (let nth = 0, at = 0; nth < indexes.length; nth++) {
    to.setUint32(at, OPEN, true);
    at = copyBytes(from, starts[nth], ends[nth], to, at + 4);
    to.setUint32(at, CLOSE, true);
    bytes[at + 4] = GREATER;
    at += 5;
  }
  return bytes;
}
