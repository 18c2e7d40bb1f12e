import { type ImportOptions, text } from '#contract';
import { type Fault, invalid, type Value } from './fault.js';

export type DateOrder = NonNullable<ImportOptions['date_order']>;
export type DecimalMark = NonNullable<ImportOptions['decimal_mark']>;
type AnyWay = DateOrder | DecimalMark;

/** A way in which a cell makes no sense has no reading. */
type Readings<Way extends AnyWay> = Record<Way, Value | undefined>;

/** Picks among the readings of a cell. */
export interface Chooser<Way extends AnyWay> {
  choose: (typed: string, readings: Readings<Way>) => Value | Fault | undefined;
}

/** A cell that could be read otherwise, and how it was read. */
interface Example<Way> {
  way: Way;
  typed: string;
  value: Value;
}

/** Any cell may be mistyped. So one speaks for at most two others, and several for twenty times as many. */
export const speaksFor = (witnesses: number, others: number): boolean =>
  others <= (witnesses === 1 ? 2 : 20 * witnesses);

function possibleWays<Way extends AnyWay>(readings: Readings<Way>): Way[] {
  return (Object.keys(readings) as Way[]).filter((way) => readings[way] !== undefined);
}

const against = (way: AnyWay): Fault => invalid(text<`cell_against_${AnyWay}`>(`cell_against_${way}`));

/**
 * One of two ways to write something, as a column does it: day or month first, a decimal point or a decimal comma.
 * Until it is known, the column's cells are taken as evidence.
 */
export class Convention<Way extends AnyWay> implements Chooser<Way> {
  example?: Example<Way>;
  /** For each way, a cell that can only be read so. */
  private readonly evidence = new Map<Way, string>();
  private witnesses = 0;
  /** A cell that can be read both ways, and how many can. */
  private doubtful?: string;
  private doubts = 0;
  private hasDoubtfulFix = false;
  private way?: Way;

  constructor(private readonly given?: Way) {
    this.way = given;
  }

  choose(typed: string, readings: Readings<Way>): Value | Fault | undefined {
    const possible = possibleWays(readings);
    if (possible.length === 0) return undefined;
    const [first, second] = possible;
    if (second && readings[first] === readings[second]) return readings[first];
    if (this.way) {
      const value = readings[this.way];
      if (second && value) this.example ??= { way: this.way, typed, value };
      return value ?? against(this.way);
    }
    if (second) {
      this.doubtful ??= typed;
      this.doubts++;
    } else {
      if (!this.evidence.has(first)) this.evidence.set(first, typed);
      this.witnesses++;
    }
    return readings[first];
  }

  /** A fix is no evidence, or a retry could read the other rows anew. A doubtful one is read as its column is. */
  readonly forFixes: Chooser<Way> = {
    choose: (typed, readings) => {
      const values = [...new Set(possibleWays(readings).map((way) => readings[way]!))];
      if (this.given || (this.way && values.length > 1)) return this.choose(typed, readings);
      if (values.length < 2) return values.at(0);
      this.hasDoubtfulFix = true;
      return invalid(text('cell_two_readings', { values }));
    },
  };

  /** The cells to show a person, when the column does not settle the matter by itself. */
  get dilemma(): string[] | undefined {
    if (this.evidence.size > 1) return [...this.evidence.values()];
    return speaksFor(this.witnesses, this.doubts) ? undefined : [this.doubtful!, ...this.evidence.values()];
  }

  /** Adopts the way that the column showed. True if cells were read on a guess, and must be read again. */
  settle(): boolean {
    if (this.way || this.evidence.size === 0 || (this.doubts === 0 && !this.hasDoubtfulFix)) return false;
    [this.way] = this.evidence.keys();
    return true;
  }
}
