const ZERO = 0x30;

/**
 * Copies a short run of bytes, for which `Buffer.copy` costs too much, and gives the position after it. It goes four
 * bytes at a time, so both sides need three to spare after the run.
 */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, at: number): number {
  for (let read = start, write = at; read < end; read += 4, write += 4) {
    to.setInt32(write, from.getInt32(read, true), true);
  }
  return at + end - start;
}

/** Writes a whole number's digits, and gives the position after them. */
export function writeDigits(to: Uint8Array, at: number, value: number): number {
  let end = at + 1;
  for (let power = 10; power <= value; power *= 10) end++;
  for (let place = end, rest = value; place > at;) {
    const tens = (rest / 10) | 0;
    to[--place] = ZERO + rest - tens * 10;
    rest = tens;
  }
  return end;
}
