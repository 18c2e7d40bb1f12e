/** Carries out a deal list, in the form that `row-layout.ts` describes. */
import * as layout from '../src/xlsx/row-layout';
import { hasFormula } from './row-index';
import { scanRow } from './scan';
import { byteAt, eightAt, QUOTE, skipSpace, ZERO } from './xml';

const SPANS: i64 = 0x3d736e6170732022; // "␣spans=

/** The XML ends at `end`, and the list at `target`. Gives the length of what it wrote there. */
export function dealRun(end: i32, list: i32, target: i32): i32 {
  const firsts = list + 4 * load<i32>(list);
  const headBytes = target - firsts;
  let to = target + headBytes;
  for (let nth = 0; nth < headBytes; nth += 4) {
    for (let next = load<i32>(firsts + nth); next !== 0; next = load<i32>(list + 4 * next)) {
      const step = list + 4 * next;
      const start = load<i32>(step, 4);
      const newRow = load<i32>(step, 8);
      if (newRow === layout.AS_WRITTEN) to = copyBytes(start, start + load<i32>(step, 12), to);
      else to = copyRow(skipSpace(start), end, newRow, step + 12, to);
    }
    store<i32>(target + nth, to - target);
  }
  return to - target;
}

/** `changes` is the address of the step's last fields. Gives the address after the copy. */
function copyRow(start: i32, end: i32, newRow: i32, changes: i32, target: i32): i32 {
  const rowEnd = scanRow(start, end);
  if (rowEnd === layout.UNUSUAL) unreachable();
  let formula = load<i32>(changes);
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

    if (hasFormula(slot)) {
      to = copyBytes(copied, load<i32>(slot, layout.FORMULA_START), to);
      const length = load<i32>((changes += 4));
      to = copyBytes(formula, formula + length, to);
      formula += length;
      copied = load<i32>(slot, layout.FORMULA_END);
    }
    if (load<i32>(slot, layout.TYPE) === layout.SHARED_STRING) {
      to = copyBytes(copied, load<i32>(slot, layout.VALUE_START), to);
      to = writeDigits(load<i32>((changes += 4)), to);
      copied = load<i32>(slot, layout.VALUE_END);
    }
  }
  return copyBytes(copied, rowEnd, to);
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
