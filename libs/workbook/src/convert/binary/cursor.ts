import { damaged } from '../../errors.js';

/** Reads a record's fields in turn. Nothing is read, or allocated, past the record's end. */
export class Cursor {
  constructor(
    readonly bytes: Buffer,
    /** Names the record in the error for one that is too short. */
    readonly place: string,
    public at = 0,
    public end = bytes.length,
  ) {}

  get left(): number {
    return this.end - this.at;
  }

  u8(): number {
    return this.bytes[this.skip(1)];
  }

  u16(): number {
    const at = this.skip(2);
    return this.bytes[at] | (this.bytes[at + 1] << 8);
  }

  u32(): number {
    return this.bytes.readUInt32LE(this.skip(4));
  }

  i32(): number {
    return this.bytes.readInt32LE(this.skip(4));
  }

  f64(): number {
    return this.bytes.readDoubleLE(this.skip(8));
  }

  take(count: number): Buffer {
    const at = this.skip(count);
    return this.bytes.subarray(at, at + count);
  }

  /** Characters of two bytes, or else of their low bytes. */
  characters(count: number, areWide: boolean): string {
    const at = this.skip(areWide ? 2 * count : count);
    return this.bytes.toString(areWide ? 'utf16le' : 'latin1', at, this.at);
  }

  /** The next fields with zeros for those that are missing. Programs cut short the records that hold only looks. */
  padded(count: number): Buffer {
    const fields = Buffer.alloc(count);
    this.take(Math.min(count, this.left)).copy(fields);
    return fields;
  }

  /** Gives where the skipped bytes start. */
  skip(count: number): number {
    if (count > this.left) throw damaged(this.place);
    return (this.at += count) - count;
  }
}

export const bitsOf = (value: number, from: number, count: number): number => (value >>> from) & ((1 << count) - 1);

export const hasBit = (value: number, bit: number): boolean => bitsOf(value, bit, 1) === 1;
