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
export function joinCrcs(first: number, second: number, secondLength: number): number {
  let shifted = first | 0;
  let factor = 1 << 23; // x^8: one byte further
  for (let length = secondLength; length > 0; length = Math.floor(length / 2)) {
    if (length % 2 === 1) shifted = multiply(factor, shifted);
    factor = multiply(factor, factor);
  }
  return (shifted ^ second) >>> 0;
}
