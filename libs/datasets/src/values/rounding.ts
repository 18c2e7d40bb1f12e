import { text } from '#contract';
import { Fault, type Value } from './fault.js';

export const DIGITS_LOST = new Fault('digits_lost', text('cell_digits_lost'));

/** Excel keeps 15 digits of a number, so a code of 18 ends in 000 once it has been through it. */
export const mayBeRounded = (code: string): boolean => code.endsWith('000') && /^\d{18}$/.test(code);

/** One rounded code in eleven passes its check by chance. Only the other codes of its column give it away. */
export class Rounding {
  private shown = false;
  private trusted = false;

  /** Takes what a code's format made of it. */
  judge(code: Value | Fault): Value | Fault {
    if (code === DIGITS_LOST) this.shown = true;
    if (code instanceof Fault || !mayBeRounded(code)) return code;
    if (this.shown) return DIGITS_LOST;
    this.trusted = true;
    return code;
  }

  /** True if a code was taken before its column showed rounding, and must be read again. */
  get misjudged(): boolean {
    return this.shown && this.trusted;
  }
}
