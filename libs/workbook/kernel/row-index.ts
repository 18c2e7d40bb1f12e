/** Writes the index of a run of rows, in the form that `row-layout.ts` describes. */
import * as layout from '../src/xlsx/row-layout';
import { scanRow } from './scan';
import { byteAt, eightAt, isDigit, POINT, skipSpace, ZERO } from './xml';

const MINUS = 0x2d;
const WAY_NUMBER = 0;
const WAY_LENGTH = 4;
const WAY_CONTENT = 8;

/** Where the next new way goes, and how many there are. */
let waysEnd = 0;
let wayCount = 0;

/** Stops before a row that is not in the usual form. Gives the length of what it wrote at `target`. */
export function indexRun(end: i32, target: i32, scratch: i32): i32 {
  memory.fill(layout.WAYS_BY_HASH, 0, 4 << layout.WAY_HASH_BITS);
  waysEnd = scratch;
  wayCount = 0;
  let to = target;
  for (let at = skipSpace(0); at < end && (at = scanRow(at, end)) !== layout.UNUSUAL; at = skipSpace(at)) {
    const slots = 4 * load<i32>(layout.CELL_COUNT);
    store<i32>(to, load<i32>(layout.ROW));
    store<i32>(to, wayOfRow(slots), 4);
    store<i32>(to, at, 8);
    to += 12;
    for (let slot = 0; slot < slots; slot += 4, to += 4) store<i32>(to, valueOf(slot));
    for (let slot = 0, left = load<i32>(layout.FORMULA_COUNT); left > 0; slot += 4) {
      if (!hasFormula(slot)) continue;
      store<i32>(to, load<i32>(slot, layout.FORMULA_START));
      store<i32>(to, load<i32>(slot, layout.FORMULA_END), 4);
      to += 8;
      left--;
    }
  }
  return to - target;
}

export function hasFormula(slot: i32): bool {
  return load<i32>(slot, layout.FORMULA_END) > load<i32>(slot, layout.FORMULA_START);
}

function valueOf(slot: i32): i32 {
  const type = load<i32>(slot, layout.TYPE);
  if (type === layout.SHARED_STRING) return load<i32>(slot, layout.STRING_INDEX);
  const start = load<i32>(slot, layout.VALUE_START);
  const end = load<i32>(slot, layout.VALUE_END);
  if (type === layout.NUMBER) return numberOf(start, end);
  return type === layout.BOOLEAN && end - start === 1 && isDigit(byteAt(start)) ? -byteAt(start) : 0;
}

function numberOf(start: i32, end: i32): i32 {
  const byPosition = 2 * start + 1;
  const isNegative = byteAt(start) === MINUS;
  let at = start + i32(isNegative);
  if (end - at > 10 || !isDigit(byteAt(at))) return byPosition;
  let cents: i64 = 0;
  for (let byte = byteAt(at); isDigit(byte); byte = byteAt(++at)) cents = cents * 10 + byte - ZERO;
  if (byteAt(at) === POINT) at++;
  for (let place = 0; place < 2; place++) {
    cents *= 10;
    if (isDigit(byteAt(at))) cents += byteAt(at++) - ZERO;
  }
  if (at !== end || cents >= 1 << 30 || (isNegative && cents === 0)) return byPosition;
  return 2 * i32(isNegative ? -cents : cents);
}

/** Writes the row's way as if it were new, and takes that back if an earlier one is the same. */
function wayOfRow(slots: i32): i32 {
  const way = waysEnd;
  let to = way + WAY_CONTENT;
  store<i64>(to, slots);
  to += 8;
  for (let slot = 0; slot < slots; slot += 4, to += 8) {
    const kind = (load<i32>(slot, layout.COLUMN) << 4) | (load<i32>(slot, layout.TYPE) << 1) | i32(hasFormula(slot));
    store<i64>(to, (i64(load<i32>(slot, layout.STYLE)) << 32) | kind);
  }
  const tagEnd = load<i32>(layout.ROW_TAG_END);
  for (let at = load<i32>(layout.ROW_REF_END); at < tagEnd; at += 8, to += 8) {
    store<i64>(to, eightAt(at) << (8 * max(0, at + 8 - tagEnd)));
  }
  const length = to - way;

  let hash: u64 = 0;
  for (let at = WAY_CONTENT; at < length; at += 8) hash = rotl<u64>(hash, 11) + load<u64>(way + at);
  const place = 4 * i32((hash * 0x9e3779b97f4a7c15) >> (64 - layout.WAY_HASH_BITS));
  const known = load<i32>(place, layout.WAYS_BY_HASH);
  if (known !== 0 && load<i32>(known, WAY_LENGTH) === length) {
    let at = WAY_CONTENT;
    while (at < length && load<i64>(known + at) === load<i64>(way + at)) at += 8;
    if (at === length) return load<i32>(known, WAY_NUMBER);
  }
  store<i32>(place, way, layout.WAYS_BY_HASH);
  store<i32>(way, wayCount, WAY_NUMBER);
  store<i32>(way, length, WAY_LENGTH);
  waysEnd = to;
  return wayCount++;
}
