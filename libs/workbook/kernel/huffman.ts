/** Makes the shortest codes for an alphabet's counts, in the canonical form of RFC 1951. */
import { CODE_LENGTHS, CODES, COUNTS, NEXT_CODES, PARENTS, RANKED, WEIGHTS } from '../src/package/deflate-layout';

const LONGEST_CODE = 15;

export function itemAt(array: i32, index: i32): i32 {
  return load<i32>(array + 4 * index);
}

export function setItem(array: i32, index: i32, value: i32): void {
  store<i32>(array + 4 * index, value);
}

/** At least two of the symbols from `first` on must occur. */
export function makeCodes(first: i32, count: i32): void {
  const used = rankSymbols(first, count);
  // Evening out the weights shortens the longest code.
  for (let evening = 0; measureCodes(used, evening) > LONGEST_CODE;) evening++;

  // Shorter codes come first, and those of one length go in their symbols' order.
  memory.fill(NEXT_CODES, 0, 4 * (LONGEST_CODE + 2));
  for (let rank = 0; rank < used; rank++) {
    const longer = itemAt(CODE_LENGTHS, itemAt(RANKED, rank)) + 1;
    setItem(NEXT_CODES, longer, itemAt(NEXT_CODES, longer) + 1);
  }
  for (let length = 1; length <= LONGEST_CODE; length++) {
    setItem(NEXT_CODES, length, (itemAt(NEXT_CODES, length - 1) + itemAt(NEXT_CODES, length)) << 1);
  }
  for (let symbol = first; symbol < first + count; symbol++) {
    const length = itemAt(CODE_LENGTHS, symbol);
    if (length === 0) continue;
    setItem(CODES, symbol, reversed(itemAt(NEXT_CODES, length), length));
    setItem(NEXT_CODES, length, itemAt(NEXT_CODES, length) + 1);
  }
}

/** Deflate writes a code from its highest bit, and all else from the lowest. */
export function reversed(code: i32, length: i32): i32 {
  let bits = 0;
  for (let bit = 0; bit < length; bit++) bits = (bits << 1) | ((code >> bit) & 1);
  return bits;
}

/** Gives how many occur. */
function rankSymbols(first: i32, count: i32): i32 {
  let used = 0;
  for (let symbol = first; symbol < first + count; symbol++) {
    const times = itemAt(COUNTS, symbol);
    setItem(CODE_LENGTHS, symbol, 0);
    if (times === 0) continue;
    let rank = used++;
    for (; rank > 0 && itemAt(COUNTS, itemAt(RANKED, rank - 1)) > times; rank--) {
      setItem(RANKED, rank, itemAt(RANKED, rank - 1));
    }
    setItem(RANKED, rank, symbol);
  }
  return used;
}

/** Joins the two lightest nodes until one is left. Sets each symbol's length, and gives the longest. */
function measureCodes(leaves: i32, evening: i32): i32 {
  for (let leaf = 0; leaf < leaves; leaf++) {
    setItem(WEIGHTS, leaf, ((itemAt(COUNTS, itemAt(RANKED, leaf)) - 1) >> evening) + 1);
  }
  const root = 2 * leaves - 2;
  // The leaves and the joined nodes are both in order of weight, so the lightest is the first of either.
  for (let node = leaves, leaf = 0, joined = leaves; node <= root; node++) {
    setItem(WEIGHTS, node, 0);
    for (let side = 0; side < 2; side++) {
      const isLeaf = leaf < leaves && (joined === node || itemAt(WEIGHTS, leaf) <= itemAt(WEIGHTS, joined));
      const child = isLeaf ? leaf++ : joined++;
      setItem(PARENTS, child, node);
      setItem(WEIGHTS, node, itemAt(WEIGHTS, node) + itemAt(WEIGHTS, child));
    }
  }
  // From here on, a node's weight is its depth.
  setItem(WEIGHTS, root, 0);
  let longest = 0;
  for (let node = root - 1; node >= 0; node--) {
    const depth = itemAt(WEIGHTS, itemAt(PARENTS, node)) + 1;
    setItem(WEIGHTS, node, depth);
    if (node < leaves) setItem(CODE_LENGTHS, itemAt(RANKED, node), depth);
    longest = max(longest, depth);
  }
  return longest;
}
