import { crc32 } from 'node:zlib';
import { newKernel } from '../kernel.js';
import { END, INPUT, OUTPUT } from './deflate-layout.js';

export interface DeflatedPiece {
  /** Of the bytes that went in. */
  crc: number;
  bytes: Uint8Array;
}

/** So few bytes would not pay for a block's table of codes. */
const STORED_UP_TO = 256;

const { functions, buffer } = newKernel(END);
const memory = Buffer.from(buffer);

/** A block that holds its bytes as they are: a header, their length, and that length's complement. */
function store(bytes: Uint8Array): number {
  memory[OUTPUT] = 0;
  memory.writeUInt16LE(bytes.length, OUTPUT + 1);
  memory.writeUInt16LE(bytes.length ^ 0xffff, OUTPUT + 3);
  memory.set(bytes, OUTPUT + 5);
  return 5 + bytes.length;
}

/** Deflates up to `PIECE_BYTES` on this thread. The result depends on them alone, and lasts until the next call. */
export function deflatePiece(bytes: Uint8Array): DeflatedPiece {
  memory.set(bytes, INPUT);
  const length = bytes.length <= STORED_UP_TO ? store(bytes) : functions.deflateInput(bytes.length);
  return { crc: crc32(bytes), bytes: memory.subarray(OUTPUT, OUTPUT + length) };
}
