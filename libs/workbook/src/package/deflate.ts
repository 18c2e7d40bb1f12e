import { handOver } from '../threads/kernel-threads.js';
import { PIECE_BYTES } from './deflate-layout.js';
import { deflatePiece } from './deflate-piece.js';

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

/** Closes a run of stretches. */
const FINAL_BLOCK = Buffer.from([3, 0]);

/**
 * A stretch of an entry, for `joinedEntry`. It leans on no other, so stretches can be strung together in any order.
 * The bytes may be overwritten as soon as this returns.
 */
export async function deflated(content: string | Uint8Array): Promise<Deflated> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const pieces: Promise<Deflated>[] = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    pieces.push(deflatedPiece(bytes.subarray(start, start + PIECE_BYTES)));
  }
  return joined(await Promise.all(pieces));
}

async function deflatedPiece(piece: Uint8Array): Promise<Deflated> {
  const handedOver = handOver('deflate', [piece]);
  const result = handedOver && (await handedOver);
  const bytes = Buffer.from(result?.bytes ?? deflatePiece([piece]));
  result?.release();
  return { crc: bytes.readUInt32LE(bytes.length - 4), size: piece.length, blocks: [bytes.subarray(0, -4)] };
}

/** An entry made of stretches that were deflated apart. */
export const joinedEntry = (path: string, stretches: readonly Deflated[]): DeflatedEntry => ({
  path,
  ...joined([...stretches, { crc: 0, size: 0, blocks: [FINAL_BLOCK] }]),
});

const joined = (stretches: readonly Deflated[]): Deflated => ({
  crc: stretches.reduce((crc, next) => (crc === 0 ? next.crc : joinCrcs(crc, next.crc, next.size)), 0),
  size: stretches.reduce((size, next) => size + next.size, 0),
  blocks: stretches.flatMap((stretch) => stretch.blocks),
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
