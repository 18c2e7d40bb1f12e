const WORDS_A_SLOT = 4;
const FIRST_SLOTS = 1024;

/**
 * The row that first held each value. It keeps a 96-bit digest in place of the value, so a million rows take 32 MB
 * however long their keys, and two different values are confused less often than once in 10^16 such files.
 */
export class FirstRows {
  /** Open addressing: three words of digest, then the row, which is 0 in a free slot. */
  private slots = new Int32Array(FIRST_SLOTS * WORDS_A_SLOT);
  private size = 0;

  /** The earlier row with this value, if any. Otherwise, or with `replace`, this row becomes its holder. */
  claim(value: string, row: number, replace = false): number | undefined {
    const [a, b, c] = digestOf(value);
    const at = this.find(a, b, c);
    const holder = this.slots[at + 3];
    if (holder === 0 || replace) this.put(at, a, b, c, row);
    if (holder !== 0) return holder;
    if (++this.size * WORDS_A_SLOT > this.slots.length * 0.75) this.grow();
    return undefined;
  }

  holderOf(value: string): number | undefined {
    return this.slots[this.find(...digestOf(value)) + 3] || undefined;
  }

  private find(a: number, b: number, c: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = Math.imul(a ^ b, WORDS_A_SLOT) & mask;
    while (slots[at + 3] !== 0 && (slots[at] !== a || slots[at + 1] !== b || slots[at + 2] !== c)) {
      at = (at + WORDS_A_SLOT) & mask;
    }
    return at;
  }

  private put(at: number, a: number, b: number, c: number, row: number): void {
    this.slots[at] = a;
    this.slots[at + 1] = b;
    this.slots[at + 2] = c;
    this.slots[at + 3] = row;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += WORDS_A_SLOT) {
      if (old[at + 3] === 0) continue;
      this.put(this.find(old[at], old[at + 1], old[at + 2]), old[at], old[at + 1], old[at + 2], old[at + 3]);
    }
  }
}

function digestOf(value: string): [number, number, number] {
  let [a, b, c] = [0x243f6a88, 0x13198a2e, 0x299f31d0];
  for (let index = 0; index < value.length; index++) {
    const unit = value.charCodeAt(index);
    a = mix(a ^ unit, 0x85ebca6b);
    b = mix(b + unit, 0xc2b2ae35);
    c = mix(c - unit, 0x27d4eb2f);
  }
  return [a, b, c];
}

/** Two rounds of multiplying and folding, so that each bit of the input reaches every bit of the output. */
function mix(word: number, multiplier: number): number {
  const once = Math.imul(word, multiplier);
  const twice = Math.imul(once ^ (once >>> 15), multiplier);
  return twice ^ (twice >>> 16);
}
