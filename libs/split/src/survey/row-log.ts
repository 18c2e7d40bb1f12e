import { totalLabelOf } from '#workbook';
import type { KeyColumn } from './key-column.js';
import { PerRow } from './per-row.js';
import { hasWords, isStatistic, readsLikeNote, startsNote } from './wording.js';

/** Rows from `top` to `bottom`. */
export interface Span {
  top: number;
  bottom: number;
}

/** What the survey needs of one row, in any format. The counts cover the table's columns. */
export interface RowFacts {
  row: number;
  filled: number;
  /** Dates count too. */
  numbers: number;
  texts: number;
  /** The row's nth text, from 0. Most rows are never asked. */
  text: (nth: number) => string;
  /** The nearest column outside the table's in which it has a value. */
  outside?: number;
  /** The rows that a formula in it adds up, in the formula's own column. */
  summed?: Span;
}

/** Why a row may be a total. */
export interface TotalClue {
  summed?: Span;
  /** The text beside the word for a total, empty for `Total` alone; undefined if there is no such word. */
  subject?: string;
  labelComesFirst: boolean;
  /** How many other texts the row has. */
  otherTexts: number;
}

const LABEL_AMONG_FIRST = 3;

/** A few numbers for each row below the header, from which the table's end and its totals are told afterwards. */
export class RowLog {
  readonly filled = new PerRow();
  readonly numbers = new PerRow();
  readonly outside = new PerRow();
  readonly totalClues = new Map<number, TotalClue>();
  readonly notes = new Set<number>();
  /** Rows that repeat the header, as printed reports do on each page. */
  readonly headers = new Set<number>();
  /** Rows after an empty one that share a title with the header, as that of another table would. */
  readonly otherHeaders = new Set<number>();
  /** The last row with a value. */
  last = 0;

  /** `titles` are the header row's texts, without its blank cells. */
  constructor(
    readonly keys: readonly KeyColumn[],
    private readonly titles: readonly string[],
  ) {}

  /** Takes the rows that have a value, in order, each after its keys were put. */
  add(facts: RowFacts): void {
    const { row } = facts;
    this.last = row;
    this.filled.set(row, facts.filled);
    this.numbers.set(row, facts.numbers);
    if (facts.outside) this.outside.set(row, facts.outside);
    if (facts.summed || !this.hasCommonKey(row)) this.inspect(facts);
  }

  /** A merged key reaches into this row, so it is not empty. */
  cover(row: number): void {
    this.filled.set(row, this.filled.at(row) + 1);
    this.last = Math.max(this.last, row);
  }

  hasCommonKey(row: number): boolean {
    for (const key of this.keys) if (!key.isCommon(row)) return false;
    return this.keys.length > 0;
  }

  private inspect(facts: RowFacts): void {
    const { row, texts, summed } = facts;
    if (texts === this.titles.length && texts > 1 && this.titles.every((title, n) => facts.text(n).trim() === title)) {
      this.headers.add(row);
      return;
    }
    if (facts.numbers === 0 && texts > 1 && this.filled.at(row - 1) === 0) {
      const own = Array.from({ length: texts }, (_, nth) => facts.text(nth).trim());
      if (own.some((text) => this.titles.includes(text))) this.otherHeaders.add(row);
    }
    let labelAt = -1;
    let subject: string | undefined;
    for (let nth = 0; nth < Math.min(texts, LABEL_AMONG_FIRST) && labelAt < 0; nth++) {
      subject = totalLabelOf(facts.text(nth))?.group;
      if (subject !== undefined) labelAt = nth;
    }
    if (summed || labelAt >= 0) {
      let otherTexts = 0;
      for (let nth = 0; nth < texts; nth++) if (nth !== labelAt && hasWords(facts.text(nth))) otherTexts++;
      this.totalClues.set(row, { summed, subject, labelComesFirst: labelAt === 0, otherTexts });
    }
    const isSparse = facts.filled < this.titles.length || facts.filled === 1;
    if (isSparse && texts === 1 && isStatistic(facts.text(0))) this.notes.add(row);
    if (texts === 0 || !isSparse || facts.numbers > 1) return;
    if (facts.numbers === 0 ? readsLikeNote(facts.text(0)) : startsNote(facts.text(0))) this.notes.add(row);
  }
}
