/** Finds where each piece of a row lies, if the row is in the form that `RowScanner` describes. */
import * as layout from '../src/xlsx/row-layout';
import { UNUSUAL } from '../src/xlsx/row-layout';
import { byteAt, eightAt, fourAt, isDigit, twoAt } from './xml';
import { GREATER, POINT, QUOTE, SLASH, SPACE, ZERO } from './xml';
import { skipRestOfTag, skipSpace, skipSpaced, skipText } from './xml';

const OPEN_ROW: i64 = 0x223d7220776f723c; // <row r="
const CLOSE_ROW = 0x6f722f3c; // </ro
const CLOSE_ROW_REST = 0x3e77; // w>
const OPEN_CELL = 0x633c; // <c
const REFERENCE = 0x223d7220; // ␣r="
const STYLE = 0x223d7320; // ␣s="
const TYPE = 0x223d7420; // ␣t="
const CLOSE_CELL = 0x3e632f3c; // </c>
const OPEN_FORMULA = 0x663c; // <f
const CLOSE_FORMULA = 0x3e662f3c; // </f>
const OPEN_VALUE = 0x763c; // <v
const CLOSE_VALUE = 0x3e762f3c; // </v>
const OPEN_INLINE = 0x73693c; // <is
const CLOSE_INLINE = 0x73692f3c; // </is
const STR = 0x22727473; // str"
const INLINE_STR: i64 = 0x7453656e696c6e69; // inlineSt
const INLINE_STR_REST = 0x2272; // r"
const UPPER_A = 0x41;

const LAST_ROW = 1 << 20;
const LAST_STYLE = 0xffffff;

/** Indexes the row whose `<row` is at `start`, and gives the position after it. The run ends at `end`. */
export function scanRow(start: i32, end: i32): i32 {
  if (eightAt(start) !== OPEN_ROW || byteAt(start + 8) === ZERO) return UNUSUAL;
  const digits = start + 8;
  let at = digits;
  let row = 0;
  for (let byte = byteAt(at); isDigit(byte) && row <= LAST_ROW; byte = byteAt(++at)) row = row * 10 + byte - ZERO;
  if (byteAt(at) !== QUOTE || row < 1 || row > LAST_ROW) return UNUSUAL;
  store<i32>(layout.ROW, row);
  store<i32>(layout.ROW_REF_END, at);
  store<i32>(layout.CELL_COUNT, 0);
  store<i32>(layout.FILLED_COUNT, 0);
  store<i32>(layout.FORMULA_COUNT, 0);
  const digitCount = at - digits;

  if ((at = skipRestOfTag(at + 1)) === UNUSUAL) return UNUSUAL;
  store<i32>(layout.ROW_TAG_END, at);
  if (byteAt(at - 2) === SLASH) return at;
  let cell = 0;
  while (twoAt((at = skipSpace(at))) === OPEN_CELL) {
    if ((at = scanCell(cell++, at, end, eightAt(digits), digitCount)) === UNUSUAL) return UNUSUAL;
  }
  store<i32>(layout.CELL_COUNT, cell);
  return fourAt(at) === CLOSE_ROW && twoAt(at + 4) === CLOSE_ROW_REST ? at + 6 : UNUSUAL;
}

/** `rowDigits` starts with the row's number as it is written, and its closing quote. */
function scanCell(cell: i32, start: i32, end: i32, rowDigits: i64, digitCount: i32): i32 {
  if (fourAt(start + 2) !== REFERENCE) return UNUSUAL;
  let at = start + 6;
  let column = 0;
  for (let byte = byteAt(at); u32(byte - UPPER_A) < 26; byte = byteAt(++at)) {
    if ((column = column * 26 + byte - UPPER_A + 1) > layout.CELLS) return UNUSUAL;
  }
  const slot = 4 * cell;
  if (column <= (cell > 0 ? load<i32>(slot - 4, layout.COLUMN) : 0)) return UNUSUAL;
  if ((eightAt(at) ^ rowDigits) << (56 - 8 * digitCount)) return UNUSUAL;
  store<i32>(slot, column, layout.COLUMN);
  store<i32>(slot, start, layout.CELL_START);
  store<i32>(slot, at, layout.REF_DIGITS);
  store<i32>(slot, at + digitCount, layout.REF_END);
  at += digitCount + 1;

  let style = 0;
  let type = layout.NUMBER;
  while (byteAt(at) === SPACE) {
    if (fourAt(at) === STYLE) {
      style = 0;
      for (let byte = byteAt((at += 4)); isDigit(byte); byte = byteAt(++at)) {
        if ((style = style * 10 + byte - ZERO) > LAST_STYLE) return UNUSUAL;
      }
      if (byteAt(at++) !== QUOTE) return UNUSUAL;
    } else if (fourAt(at) === TYPE) {
      if ((type = typeAt(at + 4)) === UNUSUAL) return UNUSUAL;
      at += type === layout.INLINE_STRING ? 14 : type === layout.FORMULA_STRING ? 8 : 6;
    } else if ((at = skipSpaced(at)) === UNUSUAL) return UNUSUAL;
  }
  const isEmpty = byteAt(at) === SLASH;
  if (isEmpty) at++;
  if (byteAt(at++) !== GREATER) return UNUSUAL;
  store<i32>(slot, style, layout.STYLE);
  store<i32>(slot, at, layout.TAG_END);
  store<i32>(slot, layout.BLANK, layout.TYPE);
  noteFormula(slot, at, at);

  if (!isEmpty) {
    if (twoAt((at = skipSpace(at))) === OPEN_FORMULA && (at = scanFormula(slot, at)) === UNUSUAL) return UNUSUAL;
    if (twoAt(at) === OPEN_VALUE) at = scanValue(slot, at, type);
    else if ((fourAt(at) & 0xffffff) === OPEN_INLINE && type === layout.INLINE_STRING) at = scanInline(slot, at, end);
    if (at === UNUSUAL || fourAt((at = skipSpace(at))) !== CLOSE_CELL) return UNUSUAL;
    at += 4;
  }
  store<i32>(slot, at, layout.CELL_END);
  return at;
}

function typeAt(at: i32): i32 {
  if (byteAt(at + 1) !== QUOTE) {
    if (fourAt(at) === STR) return layout.FORMULA_STRING;
    return eightAt(at) === INLINE_STR && twoAt(at + 8) === INLINE_STR_REST ? layout.INLINE_STRING : UNUSUAL;
  }
  const letter = byteAt(at);
  if (letter === 0x73) return layout.SHARED_STRING; // s
  if (letter === 0x6e) return layout.NUMBER; // n
  if (letter === 0x62) return layout.BOOLEAN; // b
  if (letter === 0x65) return layout.ERROR; // e
  return letter === 0x64 ? layout.ISO_DATE : UNUSUAL; // d
}

/** Gives the position of what follows the formula. */
function scanFormula(slot: i32, start: i32): i32 {
  let at = skipRestOfTag(start + 2);
  if (at === UNUSUAL) return UNUSUAL;
  if (byteAt(at - 2) !== SLASH) {
    if (fourAt((at = skipText(at))) !== CLOSE_FORMULA) return UNUSUAL;
    at += 4;
  }
  noteFormula(slot, start, at);
  increment(layout.FORMULA_COUNT);
  return skipSpace(at);
}

function scanValue(slot: i32, tag: i32, type: i32): i32 {
  const start = byteAt(tag + 2) === GREATER ? tag + 3 : skipRestOfTag(tag + 2);
  if (start === UNUSUAL || type === layout.INLINE_STRING) return UNUSUAL;
  if (byteAt(start - 2) === SLASH) return start;
  let at = start;
  if (type === layout.SHARED_STRING) {
    let index: i64 = 0;
    for (let byte = byteAt(at); isDigit(byte); byte = byteAt(++at)) {
      if ((index = index * 10 + byte - ZERO) > i32.MAX_VALUE) return UNUSUAL;
    }
    store<i32>(slot, i32(index), layout.STRING_INDEX);
  } else {
    if (byteAt(at) <= SPACE && type !== layout.FORMULA_STRING) return UNUSUAL;
    at = skipText(at);
  }
  if (fourAt(at) !== CLOSE_VALUE) return UNUSUAL;
  noteValue(slot, start, at, type);
  return at + 4;
}

/** Looks for `</is>`, and never runs on into another cell. */
function scanInline(slot: i32, tag: i32, end: i32): i32 {
  const start = skipRestOfTag(tag + 3);
  if (start === UNUSUAL || byteAt(start - 2) === SLASH) return start;
  for (let at = skipText(start); at < end && fourAt(at) !== CLOSE_CELL; at = skipText(at + 1)) {
    if (fourAt(at) !== CLOSE_INLINE || byteAt(at + 4) !== GREATER) continue;
    noteValue(slot, start, at, layout.INLINE_STRING);
    return at + 5;
  }
  return UNUSUAL;
}

/** Until a value is found, the cell has an empty one after its formula. */
function noteFormula(slot: i32, start: i32, end: i32): void {
  store<i32>(slot, start, layout.FORMULA_START);
  store<i32>(slot, end, layout.FORMULA_END);
  store<i32>(slot, end, layout.VALUE_START);
  store<i32>(slot, end, layout.VALUE_END);
}

function noteValue(slot: i32, start: i32, end: i32, type: i32): void {
  if (start === end) return;
  store<i32>(slot, start, layout.VALUE_START);
  store<i32>(slot, end, layout.VALUE_END);
  store<i32>(slot, type, layout.TYPE);
  increment(layout.FILLED_COUNT);
}

function increment(address: i32): void {
  store<i32>(address, load<i32>(address) + 1);
}

/** The number that is written here in at most 15 digits and a point; else NaN. */
export function plainNumber(start: i32, end: i32): f64 {
  if (end - start > 15) return NaN;
  let digits: i64 = 0;
  let scale: i64 = 0;
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (isDigit(byte)) {
      digits = digits * 10 + byte - ZERO;
      scale *= 10;
    } else if (byte === POINT && scale === 0) scale = 1;
    else return NaN;
  }
  // So few digits and a power of ten are both exact, so their quotient is the nearest double.
  return scale > 1 ? f64(digits) / f64(scale) : f64(digits);
}
