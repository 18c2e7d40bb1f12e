/** Steps through the run's XML. A position goes in, and a later one or `UNUSUAL` comes out. */
import { RUN, UNUSUAL } from '../src/xlsx/row-layout';

export const SPACE = 0x20;
export const QUOTE = 0x22;
export const POINT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
const LESS = 0x3c;
const EQUALS = 0x3d;
export const GREATER = 0x3e;
const EACH_BYTE: i64 = 0x0101010101010101;

export function byteAt(at: i32): i32 {
  return load<u8>(at, RUN);
}

/** Several bytes are compared at once, as a number whose lowest byte is the first. */
export function twoAt(at: i32): i32 {
  return load<u16>(at, RUN);
}

export function fourAt(at: i32): i32 {
  return load<i32>(at, RUN);
}

export function eightAt(at: i32): i64 {
  return load<i64>(at, RUN);
}

export function isDigit(byte: i32): bool {
  return u32(byte - ZERO) < 10;
}

export function skipSpace(at: i32): i32 {
  while (byteAt(at) <= SPACE) at++;
  return at;
}

/** To the next `<`, eight bytes at a time: subtracting 1 from each sets the top bit of the first that is zero. */
export function skipText(at: i32): i32 {
  while (true) {
    const bytes = eightAt(at) ^ (EACH_BYTE * LESS);
    const found = (bytes - EACH_BYTE) & ~bytes & (EACH_BYTE << 7);
    if (found) return at + i32(ctz(found) >> 3);
    at += 8;
  }
}

/** From the space before an attribute to after its closing quote. */
export function skipAttribute(from: i32): i32 {
  let at = from + 1;
  let byte = byteAt(at);
  while (byte > GREATER || (byte > SLASH && byte < LESS)) byte = byteAt(++at);
  if (at === from + 1 || byte !== EQUALS || byteAt(at + 1) !== QUOTE) return UNUSUAL;
  for (at += 2; (byte = byteAt(at)) !== QUOTE; at++) if (byte === LESS || byte === GREATER) return UNUSUAL;
  return at + 1;
}

/** From a space in a tag to after it, if the tag ends there, else to after the attribute. */
export function skipSpaced(at: i32): i32 {
  const next = byteAt(at + 1);
  return next === SLASH || next === GREATER ? at + 1 : skipAttribute(at);
}

/** From after a tag's name or one of its attributes to after its `>`. */
export function skipRestOfTag(at: i32): i32 {
  while (byteAt(at) === SPACE) if ((at = skipSpaced(at)) === UNUSUAL) return UNUSUAL;
  if (byteAt(at) === SLASH) at++;
  return byteAt(at) === GREATER ? at + 1 : UNUSUAL;
}
