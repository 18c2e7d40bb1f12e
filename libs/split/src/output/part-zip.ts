import { crc32 } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { joinCrcs } from './crc.js';
import { deflateBlock, FINAL_BLOCK } from './deflate.js';

/** Deflated bytes, with the size and checksum of what they stand for. A function gives its block when it is needed. */
export interface Deflated {
  crc: number;
  size: number;
  blocks: (Uint8Array | (() => Uint8Array))[];
}

export interface ZipEntry extends Deflated {
  path: string;
}

const DEFLATE = 8;
// As Excel does. It also makes the same rows give the same bytes.
const NO_TIME = new Date(1980, 0, 1);

export async function deflated(content: string | Uint8Array): Promise<Deflated> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  if (bytes.length === 0) return { crc: 0, size: 0, blocks: [] };
  return { crc: crc32(bytes), size: bytes.length, blocks: [await deflateBlock(bytes)] };
}

/** An entry made of stretches that were deflated apart. */
export const joinedEntry = (path: string, stretches: readonly Deflated[]): ZipEntry => ({
  path,
  crc: stretches.reduce((crc, next) => joinCrcs(crc, next.crc, next.size), 0),
  size: stretches.reduce((size, next) => size + next.size, 0),
  blocks: [...stretches.flatMap((stretch) => stretch.blocks), FINAL_BLOCK],
});

/** The bytes of a zip file, made as they are asked for. */
export function* zipChunks(entries: readonly ZipEntry[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const { path, crc, size, blocks } of entries) {
    const file: ZipInputFile = { filename: path, crc, size, compression: DEFLATE, mtime: NO_TIME };
    zip.add(file);
    for (const [index, block] of blocks.entries()) {
      const bytes = typeof block === 'function' ? block() : block;
      file.ondata?.(null, bytes as Uint8Array<ArrayBuffer>, index === blocks.length - 1);
      yield* ready.splice(0);
    }
  }
  zip.end();
  yield* ready;
}
