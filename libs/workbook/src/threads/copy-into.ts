/** Copies to or from shared memory, where `set` goes a word or even a byte at a time. Gives the position after the copy. */
export function copyInto(target: Buffer, source: Uint8Array, start: number): number {
  const end = start + source.length;
  if (end > target.length) throw new RangeError('The bytes do not fit');
  if (end > start) target.fill(source, start, end);
  return end;
}
