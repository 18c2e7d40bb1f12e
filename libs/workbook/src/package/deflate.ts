import { constants, crc32, createDeflateRaw, type DeflateRaw } from 'node:zlib';
import pLimit from 'p-limit';

/** How a zip entry is packed. */
export const STORED = 0;
export const DEFLATED = 8;

/** Bytes that are fetched only when they are written. */
export interface LazyBlock {
  length: number;
  read: () => Uint8Array;
}

/** Deflated bytes, with the size and checksum of what they stand for. */
export interface Deflated {
  crc: number;
  size: number;
  blocks: (Uint8Array | LazyBlock)[];
}

/** A whole deflate stream, under its name in a zip. */
export interface DeflatedEntry extends Deflated {
  path: string;
}

// Level 6 costs twice the time for a fifth fewer bytes.
const LEVEL = 1;
const STREAMS = 16;
/** A trip to the thread pool takes longer than so few bytes are worth. */
const STORED_UP_TO = 1024;

/** Closes a run of blocks from `deflateBlock`. */
const FINAL_BLOCK = Buffer.from([3, 0]);

// Opening a zlib stream costs more than deflating a small block, so a few live as long as the process.
const idle: DeflateRaw[] = [];
const limit = pLimit(STREAMS);

const openStream = (): DeflateRaw =>
  createDeflateRaw({ level: LEVEL, flush: constants.Z_FULL_FLUSH, chunkSize: 1 << 18 });

/** A block that holds its bytes as they are: a header, their length, and that length's complement. */
function storedBlock(bytes: Uint8Array): Buffer {
  const header = Buffer.alloc(5);
  header.writeUInt16LE(bytes.length, 1);
  header.writeUInt16LE(bytes.length ^ 0xffff, 3);
  return Buffer.concat([header, bytes]);
}

/** Deflates on the thread pool. A block leans on no other, so blocks can be strung together in any order. */
export const deflateBlock = (bytes: Uint8Array): Promise<Buffer> =>
  bytes.length <= STORED_UP_TO ? Promise.resolve(storedBlock(bytes)) : limit(() => deflateOnStream(bytes));

const deflateOnStream = (bytes: Uint8Array): Promise<Buffer> =>
  new Promise<Buffer>((resolve, reject) => {
    const stream = idle.pop() ?? openStream();
    const pieces: Buffer[] = [];
    const collect = (piece: Buffer): number => pieces.push(piece);
    stream.on('data', collect).once('error', reject);
    stream.write(bytes, (error) => {
      if (error) return reject(error);
      while (stream.read() !== null);
      idle.push(stream.off('data', collect).off('error', reject));
      resolve(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
    });
  });

/** A stretch of an entry, for `joinedEntry`. */
export async function deflated(content: string | Uint8Array): Promise<Deflated> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  if (bytes.length === 0) return { crc: 0, size: 0, blocks: [] };
  return { crc: crc32(bytes), size: bytes.length, blocks: [await deflateBlock(bytes)] };
}

/** An entry made of stretches that were deflated apart. */
export const joinedEntry = (path: string, stretches: readonly Deflated[]): DeflatedEntry => ({
  path,
  crc: stretches.reduce((crc, next) => joinCrcs(crc, next.crc, next.size), 0),
  size: stretches.reduce((size, next) => size + next.size, 0),
  blocks: [...stretches.flatMap((stretch) => stretch.blocks), FINAL_BLOCK],
});

/** Multiplies two polynomials modulo CRC-32's. */
function multiply(left: number, right: number): number {
  let product = 0;
  for (let bits = left, term = right; bits !== 0; bits <<= 1) {
    if (bits < 0) product ^= term;
    term = term & 1 ? (term >>> 1) ^ 0xedb88320 : term >>> 1;
  }
  return product;
}

/** The CRC-32 of two runs of bytes in a row, from the CRC of each. zlib has this, but Node does not expose it. */
function joinCrcs(first: number, second: number, secondLength: number): number {
  let shifted = first | 0;
  let factor = 1 << 23; // x^8: one byte further
  for (let length = secondLength; length > 0; length = Math.floor(length / 2)) {
    if (length % 2 === 1) shifted = multiply(factor, shifted);
    factor = multiply(factor, factor);
  }
  return (shifted ^ second) >>> 0;
}
