import type { Doubt, Place } from '#contract';
import type { Numeral } from './numerals.js';

/** A row or column of a list on a summary. */
export interface ListEntry {
  /** The same for all entries of one list that are built alike. */
  list: string;
  label: CommonItem;
  /** Its label is a word. Where that is left out, the entry is somebody else's, and totals do without it. */
  isNamed: boolean;
}

/** Something in a part that is not one of its own data cells. It reaches a part whole, or not at all. */
export interface CommonItem {
  place: Place;
  /** A cell such as `Sales!A1`, or a name. */
  where: string;
  /** What a reader sees. */
  text: string;
  /** What is left of its text once its figures are worked out anew. */
  words?: string;
  /** Those of its text, where they are known better than the text tells. */
  numerals?: readonly Numeral[];
  /** A rule's thresholds, an address, an author: searched for values, but a number here need only be no total. */
  settings?: string;
  /** The parts that it would go to. By default, all. */
  audience?: readonly number[];
  /** The parts that it is known to tell of, whatever it says. */
  owners?: ReadonlySet<number>;
  entries?: readonly ListEntry[];
  /** The number that labels its row, such as a staff number. It is searched for like a name. */
  rowNumber?: Numeral;
  /** `own`: it goes with one part's rows, and may have any figure that is not another's. A `constant` need only be no total. */
  figures?: 'own' | 'constant' | 'recomputed';
  /** For a formula that each part works out over its own rows. `text` is then only what was typed into it. */
  formula?: string;
  /** It heads the table. */
  isTitle?: boolean;
  /** For one that is doubtful whatever it says. */
  doubt?: Doubt;
  /** Tells it from others that have the same text, or none. */
  fingerprint?: string;
}
