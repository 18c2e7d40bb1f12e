/**
 * Deflate (RFC 1951) for rows of XML. It looks in one place for each repeat and takes what it finds, which suits
 * rows: the last cell that began so is nearly always the best match.
 */
import * as layout from '../src/package/deflate-layout';
import { CODE_LENGTHS, CODES, COUNTS, DISTANCE_SYMBOLS, INPUT, LITERAL_SYMBOLS } from '../src/package/deflate-layout';
import { itemAt, makeCodes, reversed, setItem } from './huffman';

const END_OF_BLOCK = 256;
const FARTHEST = 32_768;
/** The shortest repeat that the format has. A repeat's length is counted from it. */
const SHORTEST = 3;
/** One less than the format allows, since 258 has a symbol of its own. */
const LONGEST = 257;
/** Of eight bytes, the first five are hashed and must match. */
const REST_BITS = 24;
const SPREAD: u64 = 0x9e3779b185ebca87;

/** A token has 9 bits for a byte, or 256 and a length; 5 for a distance's symbol; and that distance's extra bits. */
const NO_DISTANCE = DISTANCE_SYMBOLS << 9;

let pending: u64 = 0;
let pendingCount = 0;
let written = 0;

/** Deflates the input into blocks that lean on no others and end on a whole byte. Gives the output's length. */
export function deflateInput(length: i32): i32 {
  memory.fill(COUNTS, 0, CODE_LENGTHS - COUNTS);
  memory.fill(layout.LAST_SEEN, 0, layout.TOKENS - layout.LAST_SEEN);
  const tokenBytes = findRepeats(length);
  tally(END_OF_BLOCK);
  // Some readers refuse a code of one symbol.
  tally(LITERAL_SYMBOLS);
  tally(LITERAL_SYMBOLS + 1);
  makeCodes(0, LITERAL_SYMBOLS);
  makeCodes(LITERAL_SYMBOLS, DISTANCE_SYMBOLS);

  pending = pendingCount = written = 0;
  writeHeader();
  writeTokens(tokenBytes);
  write(itemAt(CODES, END_OF_BLOCK), itemAt(CODE_LENGTHS, END_OF_BLOCK));
  // An empty stored block: three bits, the rest of the byte, a length of 0 and its complement.
  write(0, 3);
  write(0, -pendingCount & 7);
  write(0xffff0000, 32);
  return written;
}

function tally(symbol: i32): void {
  store<i32>(4 * symbol, load<i32>(4 * symbol, COUNTS) + 1, COUNTS);
}

/** Lengths and distances have `2 ** steps` symbols for each power of two. Extra bits pick among a symbol's values. */
function extraBitsOf(value: i32, steps: i32): i32 {
  return 31 - steps - clz(value | (1 << steps));
}

function symbolOf(value: i32, steps: i32): i32 {
  const extra = extraBitsOf(value, steps);
  return (extra << steps) + (value >> extra);
}

/** Turns the input into tokens, and counts their symbols. Gives the tokens' size in bytes. */
function findRepeats(length: i32): i32 {
  let to = 0;
  for (let at = 0; at < length; to += 4) {
    const bytes = load<u64>(at, INPUT);
    const slot = 4 * i32(((bytes << REST_BITS) * SPREAD) >> (64 - layout.HASH_BITS));
    const seen = load<i32>(slot, layout.LAST_SEEN);
    store<i32>(slot, at, layout.LAST_SEEN);
    const distance = at - seen - 1;
    let unlike = bytes ^ load<u64>(seen, INPUT);

    if (unlike << REST_BITS !== 0 || u32(distance) >= u32(FARTHEST) || at + 8 > length) {
      tally(i32(u8(bytes)));
      store<i32>(to, NO_DISTANCE | i32(u8(bytes)), layout.TOKENS);
      at++;
      continue;
    }
    let same = 0;
    while (unlike === 0 && same < LONGEST) {
      same += 8;
      unlike = load<u64>(at + same, INPUT) ^ load<u64>(seen + same, INPUT);
    }
    same = min(same + i32(ctz(unlike) >> 3), min(LONGEST, length - at));
    const symbol = symbolOf(distance, 1);
    const extra = distance & ((1 << extraBitsOf(distance, 1)) - 1);
    tally(END_OF_BLOCK + 1 + symbolOf(same - SHORTEST, 2));
    tally(LITERAL_SYMBOLS + symbol);
    store<i32>(to, (256 + same - SHORTEST) | (symbol << 9) | (extra << 14), layout.TOKENS);
    at += same;
  }
  return to;
}

function write(bits: u64, count: i32): void {
  pending |= bits << pendingCount;
  pendingCount += count;
  store<u64>(written, pending, layout.OUTPUT);
  written += pendingCount >> 3;
  pending >>= pendingCount & 56;
  pendingCount &= 7;
}

/** The codes' lengths have a code too, always the same here: 1 bit for a length of 0, and 5 for the others. */
function writeHeader(): void {
  write(0b100, 3); // not the last block, and with codes of its own
  write(LITERAL_SYMBOLS - 257, 5);
  write(DISTANCE_SYMBOLS - 1, 5);
  write(19 - 4, 4);
  // In the format's order: three for runs, of which one only fills the code up; 0; and the other fifteen.
  write(0o1005, 12);
  for (let length = 1; length <= 15; length++) write(5, 3);
  for (let symbol = 0; symbol < LITERAL_SYMBOLS + DISTANCE_SYMBOLS; symbol++) {
    const length = itemAt(CODE_LENGTHS, symbol);
    if (length === 0) write(0, 1);
    else write(reversed(15 + length, 5), 5);
  }
}

/** Bytes and repeats take the same steps, since the processor could not guess which comes next. */
function writeTokens(tokenBytes: i32): void {
  tabulateBits();
  let bits = pending;
  let count = pendingCount;
  let to = written;
  for (let at = 0; at < tokenBytes; at += 4) {
    const token = load<i32>(at, layout.TOKENS);
    const literal = load<i32>(4 * (token & 511), layout.LITERAL_BITS);
    const distance = load<i32>(4 * ((token >> 9) & 31), layout.DISTANCE_BITS);
    const distanceBits = (distance >> 16) | ((token >> 14) << ((distance >> 8) & 31));
    bits |= (u64(literal >> 8) | (u64(distanceBits) << (literal & 63))) << count;
    count += (literal + distance) & 63;
    store<u64>(to, bits, layout.OUTPUT);
    to += count >> 3;
    bits >>= count & 56;
    count &= 7;
  }
  pending = bits;
  pendingCount = count;
  written = to;
}

/** An entry's lowest byte is its count of bits, extra ones included. A distance's next byte leaves those out. */
function tabulateBits(): void {
  for (let literal = 0; literal < 256 + LONGEST - SHORTEST + 1; literal++) {
    const extra = literal < 256 ? 0 : extraBitsOf(literal - 256, 2);
    const symbol = literal < 256 ? literal : END_OF_BLOCK + 1 + symbolOf(literal - 256, 2);
    const length = itemAt(CODE_LENGTHS, symbol);
    const bits = itemAt(CODES, symbol) | ((literal & ((1 << extra) - 1)) << length);
    setItem(layout.LITERAL_BITS, literal, (bits << 8) | (length + extra));
  }
  for (let symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
    const length = itemAt(CODE_LENGTHS, LITERAL_SYMBOLS + symbol);
    const code = itemAt(CODES, LITERAL_SYMBOLS + symbol);
    setItem(layout.DISTANCE_BITS, symbol, (code << 16) | (length << 8) | (length + max(0, (symbol >> 1) - 1)));
  }
}
