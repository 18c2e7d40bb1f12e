/** Writes the row that was scanned last under another number, for `RowScanner.renumber`. */
import * as layout from '../src/xlsx/row-layout';
import { byteAt, eightAt, QUOTE, ZERO } from './xml';

const SPANS: i64 = 0x3d736e6170732022; // "␣spans=

/** The row lies from `start` to `end` of the run. Gives the length of what it wrote at the address `target`. */
export function renumberRow(start: i32, end: i32, newRow: i32, target: i32): i32 {
  const digitCount = writeDigits(newRow, target) - target;
  const digits = load<i64>(target);
  let to = copyBytes(start, start + 8, target);
  store<i64>(to, digits);
  to += digitCount;
  // Everything before this position has been copied or replaced.
  let copied = load<i32>(layout.ROW_REF_END);
  // `spans` is only a hint, and would have to be deflated for every row.
  if (eightAt(copied) === SPANS) for (copied += 9; byteAt(copied) !== QUOTE;) copied++;

  for (let slot = 0, slots = 4 * load<i32>(layout.CELL_COUNT); slot < slots; slot += 4) {
    to = copyBytes(copied, load<i32>(slot, layout.REF_DIGITS), to);
    store<i64>(to, digits);
    to += digitCount;
    copied = load<i32>(slot, layout.REF_END);

    if (load<i32>(slot, layout.FORMULA_END) > load<i32>(slot, layout.FORMULA_START)) {
      to = copyBytes(copied, load<i32>(slot, layout.FORMULA_START), to);
      store<i32>(slot, to - target, layout.FORMULA_GAP);
      copied = load<i32>(slot, layout.FORMULA_END);
    }
    if (load<i32>(slot, layout.TYPE) === layout.SHARED_STRING) {
      to = copyBytes(copied, load<i32>(slot, layout.VALUE_START), to);
      to = writeDigits(load<i32>(slot, layout.NEW_STRING_INDEX), to);
      copied = load<i32>(slot, layout.VALUE_END);
    }
  }
  return copyBytes(copied, end, to) - target;
}

/** Goes sixteen bytes at a time, and so past the end. Gives the address after the bytes that count. */
function copyBytes(start: i32, end: i32, to: i32): i32 {
  for (let done = 0; done < end - start; done += 16) {
    store<i64>(to + done, eightAt(start + done));
    store<i64>(to + done + 8, eightAt(start + done + 8));
  }
  return to + end - start;
}

function writeDigits(value: u32, to: i32): i32 {
  let end = to + 1;
  for (let power: u64 = 10; power <= value; power *= 10) end++;
  for (let place = end; place > to; value /= 10) store<u8>(--place, ZERO + (value % 10));
  return end;
}
