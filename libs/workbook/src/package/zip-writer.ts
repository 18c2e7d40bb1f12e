/**
 * Writes zips that the strictest readers open. An entry's checksum and sizes stand in front of it, never in a data
 * descriptor; its two headers share their fields; and zip64 appears only where a number does not fit without it.
 */
import { type FileHandle, open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { DEFLATED, type DeflatedEntry, STORED } from './deflate.js';

interface Header {
  name: Buffer;
  method: number;
  modified: Date;
  crc: number;
  size: number;
  packedSize: number;
  /** Of the local header. */
  offset: number;
}

const UTF8_NAME = 1 << 11;
const VERSION = { plain: 20, zip64: 45, madeOnUnix: (3 << 8) | 45 };
const READABLE_FILE = 0o100644 * 2 ** 16;
/** In a field of its width, each of these means "see the zip64 record". */
const MOST_16 = 0xffff;
const MOST_32 = 0xffffffff;
// As Excel does. It also makes the same rows give the same bytes.
const NO_TIME = new Date(1980, 0, 1);
const BUFFERED_BYTES = 4 << 20;

type Field = [bytes: 2 | 4 | 8, value: number];

function record(fields: Field[], ...rest: Buffer[]): Buffer {
  const bytes = Buffer.allocUnsafe(fields.reduce((length, [width]) => length + width, 0));
  let at = 0;
  for (const [width, value] of fields) {
    at = width === 8 ? bytes.writeBigUInt64LE(BigInt(value), at) : bytes.writeUIntLE(value, at, width);
  }
  return rest.length > 0 ? Buffer.concat([bytes, ...rest]) : bytes;
}

const isLarge = ({ size, packedSize }: Header): boolean => Math.max(size, packedSize) >= MOST_32;

function zip64Extra(values: number[]): Buffer {
  const fields = values.map((value): Field => [8, value]);
  return record(values.length > 0 ? [[2, 1], [2, 8 * values.length], ...fields] : []);
}

/** What the local and the central header have in common. */
function sharedFields(header: Header): Field[] {
  const { name, method, modified: at, crc, size, packedSize, offset } = header;
  return [
    [2, isLarge(header) || offset >= MOST_32 ? VERSION.zip64 : VERSION.plain],
    [2, name.some((byte) => byte > 0x7f) ? UTF8_NAME : 0],
    [2, method],
    [2, (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1)],
    [2, (Math.max(0, at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate()],
    [4, crc],
    [4, isLarge(header) ? MOST_32 : packedSize],
    [4, isLarge(header) ? MOST_32 : size],
    [2, name.length],
  ];
}

function localHeader(header: Header): Buffer {
  const extra = zip64Extra(isLarge(header) ? [header.size, header.packedSize] : []);
  return record([[4, 0x04034b50], ...sharedFields(header), [2, extra.length]], header.name, extra);
}

function centralHeader(header: Header): Buffer {
  const { name, size, packedSize, offset } = header;
  const extra = zip64Extra([...(isLarge(header) ? [size, packedSize] : []), ...(offset >= MOST_32 ? [offset] : [])]);
  const fields: Field[] = [
    [4, 0x02014b50],
    [2, VERSION.madeOnUnix],
    ...sharedFields(header),
    [2, extra.length],
    [2, 0], // The comment's length
    [4, 0], // The disk, and internal attributes
    [4, READABLE_FILE],
    [4, Math.min(offset, MOST_32)],
  ];
  return record(fields, name, extra);
}

/** The central directory, which starts at `offset`, and the records that end the zip. */
function directory(headers: readonly Header[], offset: number): Buffer {
  const listed = Buffer.concat(headers.map(centralHeader));
  const count = headers.length;
  const zip64End: Field[] = [
    [4, 0x06064b50],
    [8, 44], // The length of the rest of this record
    [2, VERSION.madeOnUnix],
    [2, VERSION.zip64],
    [8, 0], // Disks
    [8, count],
    [8, count],
    [8, listed.length],
    [8, offset],
    [4, 0x07064b50], // The locator of that record
    [4, 0],
    [8, offset + listed.length],
    [4, 1],
  ];
  const end: Field[] = [
    [4, 0x06054b50],
    [4, 0], // Disks
    [2, Math.min(count, MOST_16)],
    [2, Math.min(count, MOST_16)],
    [4, listed.length],
    [4, Math.min(offset, MOST_32)],
    [2, 0], // The comment's length
  ];
  return Buffer.concat([listed, record(count >= MOST_16 || offset >= MOST_32 ? [...zip64End, ...end] : end)]);
}

/** The bytes of a zip of entries that are deflated already, such as a workbook. They are made as they are asked for. */
export function* zipChunks(entries: readonly DeflatedEntry[]): Generator<Uint8Array> {
  const headers: Header[] = [];
  let offset = 0;
  for (const { path, crc, size, blocks } of entries) {
    const packedSize = blocks.reduce((sum, { length }) => sum + length, 0);
    const header = { name: Buffer.from(path), method: DEFLATED, modified: NO_TIME, crc, size, packedSize, offset };
    const start = localHeader(header);
    headers.push(header);
    offset += start.length + packedSize;
    yield start;
    for (const block of blocks) yield 'read' in block ? block.read() : block;
  }
  yield directory(headers, offset);
}

/** A zip on disk whose files are stored as they are, so that each can be served as a range of its bytes. */
export class ZipFileWriter {
  private readonly headers: Header[] = [];
  private readonly modified = new Date();
  private buffered: Uint8Array[] = [];
  private written = 0;
  private size = 0;

  private constructor(private readonly file: FileHandle) {}

  /** `fill` adds the files, one after the other. */
  static async write(path: string, fill: (zip: ZipFileWriter) => Promise<void>): Promise<void> {
    const zip = new ZipFileWriter(await open(path, 'w+'));
    try {
      await fill(zip);
      zip.append(directory(zip.headers, zip.size));
      await zip.flush();
    } finally {
      await zip.file.close();
    }
  }

  /** Gives where the file's bytes lie in the zip. `observe` sees each chunk, and a chunk must not change afterwards. */
  async add(
    path: string,
    chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
    observe?: (chunk: Uint8Array) => void,
  ): Promise<{ offset: number; bytes: number }> {
    const { modified, size: offset } = this;
    const header = { name: Buffer.from(path), method: STORED, modified, crc: 0, size: 0, packedSize: 0, offset };
    const room = localHeader(header);
    this.append(room);
    for await (const chunk of chunks) {
      if (chunk.length === 0) continue;
      observe?.(chunk);
      header.crc = crc32(chunk, header.crc);
      header.packedSize = header.size += chunk.length;
      this.append(chunk);
      if (this.size - this.written >= BUFFERED_BYTES) await this.flush();
    }

    const start = localHeader(header);
    if (start.length > room.length) await this.moveUp(offset + room.length, start.length - room.length);
    if (offset >= this.written) start.copy(room);
    else await this.writeAt(offset, start);
    this.headers.push(header);
    return { offset: offset + start.length, bytes: header.size };
  }

  private append(bytes: Uint8Array): void {
    this.buffered.push(bytes);
    this.size += bytes.length;
  }

  private async flush(): Promise<void> {
    await this.writeAt(this.written, Buffer.concat(this.buffered));
    this.buffered = [];
    this.written = this.size;
  }

  /** A disk that is nearly full takes some of the bytes, and refuses only the rest. */
  private async writeAt(position: number, bytes: Buffer): Promise<void> {
    for (let done = 0; done < bytes.length;) {
      done += (await this.file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
    }
  }

  /** A file of 4 GiB needs a longer header, which shows only once it is written. */
  private async moveUp(start: number, distance: number): Promise<void> {
    await this.flush();
    const buffer = Buffer.allocUnsafe(BUFFERED_BYTES);
    for (let end = this.size; end > start; end -= BUFFERED_BYTES) {
      const from = Math.max(start, end - BUFFERED_BYTES);
      await this.file.read(buffer, 0, end - from, from);
      await this.writeAt(from + distance, buffer.subarray(0, end - from));
    }
    this.written = this.size += distance;
  }
}
