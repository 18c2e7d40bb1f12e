import { crc32 } from 'node:zlib';
import { newKernel } from '../kernel.js';
import { copyInto } from '../threads/copy-into.js';
import { END, INPUT, OUTPUT } from './deflate-layout.js';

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

/**
 * Deflates up to `PIECE_BYTES` on this thread, and puts their CRC-32 behind the result. That depends on them alone,
 * and lasts until the next call.
 */
export function deflatePiece([bytes]: readonly Uint8Array[]): Uint8Array {
  copyInto(memory, bytes, INPUT);
  const length = bytes.length <= STORED_UP_TO ? store(bytes) : functions.deflateInput(bytes.length);
  return memory.subarray(OUTPUT, memory.writeUInt32LE(crc32(bytes), OUTPUT + length));
}
