import { isUtf8 } from 'node:buffer';
import { read } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { PassThrough, pipeline } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl from 'yauzl';
import { JobError, text } from '#contract';
import { damaged, entryTooLarge, overLimit, unreadable } from '../errors.js';
import { isZipBomb, MAX_ENTRY_BYTES, MAX_ZIP_ENTRIES } from '../limits.js';
import { DEFLATED, STORED } from './deflate.js';

export interface ZipEntry {
  /** With forward slashes and none in front, in the letter case that the zip has. */
  name: string;
  /** 0 for stored, 8 for deflated. */
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  headerOffset: number;
}

const END_RECORD_BYTES = 22;
const UTF8_NAME = 1 << 11;
const READ_BYTES = 1 << 18;
const CHUNK_BYTES = 1 << 20;
/** So that inflating goes on while the last chunks are worked on. */
const READ_AHEAD = { writableHighWaterMark: 4 * READ_BYTES, readableHighWaterMark: 3 * CHUNK_BYTES };
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0]);

/** A zip file, read in any order. An entry gives exactly the bytes that the directory promised, or an error. */
export class Zip {
  private readonly checked = new Set<ZipEntry>();

  private constructor(
    private readonly file: FileHandle,
    private readonly directory: yauzl.ZipFile,
    readonly entries: readonly ZipEntry[],
  ) {}

  static async open(path: string, maxExpandedBytes: number): Promise<Zip> {
    const file = await open(path);
    try {
      // Left to decode names, yauzl refuses the absolute ones that some producers write.
      const options = { autoClose: false, decodeStrings: false };
      const directory = await yauzl.fromRandomAccessReaderPromise(new FileReader(file), await zipLength(file), options);
      return new Zip(file, directory, await listEntries(directory, maxExpandedBytes));
    } catch (error) {
      await file.close();
      throw error instanceof JobError ? error : unreadable(text('file_cut_off'));
    }
  }

  /** The entry's bytes as they lie in the zip, to copy into another. */
  async raw(entry: ZipEntry): Promise<Buffer> {
    if (!this.checked.has(entry)) await this.check(entry);
    return collect(this.packedChunks(entry));
  }

  async read(entry: ZipEntry): Promise<Buffer> {
    if (entry.size > MAX_ENTRY_BYTES) throw entryTooLarge(entry.name);
    return collect(this.stream(entry));
  }

  /** The entry's content, in the same chunks every time. They are never reused, so they may be kept. */
  async *stream(entry: ZipEntry): AsyncGenerator<Buffer> {
    const isStored = entry.method === STORED;
    let size = 0;
    let storedCrc = 0;
    try {
      for await (const chunk of isStored ? this.packedChunks(entry) : this.inflated(entry)) {
        size += chunk.length;
        if (size > entry.size) break;
        if (isStored) storedCrc = crc32(chunk, storedCrc);
        yield chunk;
      }
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged(entry.name) : error;
    }
    if (size !== entry.size || (isStored && storedCrc !== entry.crc)) throw damaged(entry.name);
    this.checked.add(entry);
  }

  /** Throws if the entry is not what the directory says. */
  private async check(entry: ZipEntry): Promise<void> {
    const chunks = this.stream(entry);
    while (!(await chunks.next()).done);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  /** Dressed as gzip, the entry has its CRC checked on the thread pool while it inflates. */
  private inflated(entry: ZipEntry): AsyncIterable<Buffer> {
    const packed = this.packedChunks(entry);
    async function* gzip(): AsyncGenerator<Buffer> {
      const trailer = Buffer.alloc(8);
      trailer.writeUInt32LE(entry.crc, 0);
      trailer.writeUInt32LE(entry.size % 2 ** 32, 4);
      yield GZIP_HEADER;
      yield* packed;
      yield trailer;
    }
    const gunzip = createGunzip({ chunkSize: Math.min(CHUNK_BYTES, entry.size + 64), ...READ_AHEAD });
    // An error also reaches whoever iterates.
    // A stream of bytes would join whatever waits in it: a copy, whose end depends on the reader's pace.
    return pipeline(gzip, gunzip, new PassThrough({ objectMode: true, highWaterMark: 1 }), () => undefined);
  }

  private async *packedChunks(entry: ZipEntry): AsyncGenerator<Buffer> {
    const located = { relativeOffsetOfLocalHeader: entry.headerOffset, compressedSize: entry.packedSize };
    const { fileDataStart } = await this.directory
      .readLocalFileHeaderPromise(located as yauzl.Entry, { minimal: true })
      .catch(() => Promise.reject(damaged(entry.name)));
    for (let done = 0; done < entry.packedSize;) {
      const chunk = Buffer.allocUnsafe(Math.min(READ_BYTES, entry.packedSize - done));
      const { bytesRead } = await this.file.read(chunk, 0, chunk.length, fileDataStart + done);
      if (bytesRead === 0) throw damaged(entry.name);
      done += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  }
}

class FileReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: FileHandle) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    read(this.file.fd, buffer, offset, length, position, done);
  }
}

/** Where the zip ends. Web servers often send a piece of their page after an exported workbook. */
async function zipLength(file: FileHandle): Promise<number> {
  const { size } = await file.stat();
  const start = Math.max(0, size - READ_BYTES);
  const { buffer } = await file.read(Buffer.alloc(size - start), 0, size - start, start);
  const record = buffer.lastIndexOf('PK\x05\x06', -END_RECORD_BYTES);
  return record < 0 ? size : Math.min(size, start + record + END_RECORD_BYTES + buffer.readUInt16LE(record + 20));
}

async function collect(source: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of source) chunks.push(chunk);
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

async function listEntries(directory: yauzl.ZipFile, maxExpandedBytes: number): Promise<ZipEntry[]> {
  if (directory.entryCount > MAX_ZIP_ENTRIES) throw overLimit(text('limit_entries', { entries: MAX_ZIP_ENTRIES }));
  const entries: ZipEntry[] = [];
  let expandedBytes = 0;
  const listed: yauzl.Entry[] = [];
  for await (const entry of directory.eachEntry()) listed.push(entry);
  // Chinese Windows writes names in GBK, and does not say so. A short one may be valid UTF-8 too, so all decide together.
  const unmarked = listed.filter(({ generalPurposeBitFlag }) => !(generalPurposeBitFlag & UTF8_NAME));
  const inGbk = new Set(unmarked.every(({ fileNameRaw }) => isUtf8(fileNameRaw)) ? [] : unmarked);
  for (const entry of listed) {
    const { compressionMethod: method, uncompressedSize: size, compressedSize: packedSize } = entry;
    const name = (inGbk.has(entry) ? iconv.decode(entry.fileNameRaw, 'gb18030') : entry.fileNameRaw.toString())
      .replaceAll('\\', '/')
      .replace(/^\/+/, '');
    if (name === '' || name.endsWith('/')) continue;
    if (entry.isEncrypted()) throw unreadable(text('file_protection_unknown'));
    if (name.split('/').includes('..') || (method !== STORED && method !== DEFLATED)) throw damaged(name);
    expandedBytes += size;
    if (expandedBytes > maxExpandedBytes) throw overLimit(text('limit_expanded', { bytes: maxExpandedBytes }));
    if (isZipBomb(size, packedSize)) throw entryTooLarge(name);
    entries.push({ name, method, size, packedSize, crc: entry.crc32, headerOffset: entry.relativeOffsetOfLocalHeader });
  }
  return entries;
}
