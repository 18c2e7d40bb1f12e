import { text } from '#contract';
import { type Fault, invalid, type Value } from './fault.js';

export type DateOrder = 'dmy' | 'mdy';
export type DecimalMark = 'point' | 'comma';
type AnyWay = DateOrder | DecimalMark;

/**
 * One of two ways to write something, as a column does it: day or month first, a decimal point or a decimal comma.
 * Until it is known, the column's cells are taken as evidence.
 */
export class Convention<Way extends AnyWay> {
  /** For each way, a cell that can only be read so. */
  private readonly evidence = new Map<Way, string>();
  /** A cell that can be read both ways. */
  private doubtful?: string;

  constructor(private way?: Way) {}

  /** Picks among the readings of a cell; a way in which it makes no sense has none. */
  choose(typed: string, readings: Record<Way, Value | undefined>): Value | Fault | undefined {
    const possible = (Object.keys(readings) as Way[]).filter((way) => readings[way] !== undefined);
    if (possible.length === 0) return undefined;
    const [first, second] = possible;
    if (second && readings[first] === readings[second]) return readings[first];
    if (this.way) return readings[this.way] ?? invalid(text<`cell_against_${AnyWay}`>(`cell_against_${this.way}`));
    if (second) this.doubtful ??= typed;
    else if (!this.evidence.has(first)) this.evidence.set(first, typed);
    return readings[first];
  }

  /** The cells to show a person, when the column does not settle the matter by itself. */
  get dilemma(): string[] | undefined {
    if (this.evidence.size > 1) return [...this.evidence.values()];
    return this.doubtful !== undefined && this.evidence.size === 0 ? [this.doubtful] : undefined;
  }

  /** Adopts the way that the column showed. True if cells were read on a guess, and must be read again. */
  settle(): boolean {
    if (this.way || this.doubtful === undefined) return false;
    [this.way] = this.evidence.keys();
    return true;
  }
}
