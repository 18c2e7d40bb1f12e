import type { Area } from '#workbook';
import type { RowLog, Span, TotalClue } from './row-log.js';

const SAMPLED_ROWS = 200;

export interface BodyBounds {
  first: number;
  /** From the option. It makes every row up to there a data row, but for those that are labelled as totals. */
  last?: number;
  /** Where an Excel table says that its data rows end. */
  declaredLast?: number;
}

/**
 * The rows of a table that are dealt out to the parts: its data rows, and the subtotals among them. What lies above and
 * below goes to every part. So a row in doubt counts as data: a note in a part of its own harms nobody, and a data row
 * in every part does.
 */
export class Body {
  first: number;
  last: number;
  /** Total rows among the data rows, each with the rows that it stands for. */
  readonly subtotals = new Map<number, Span>();
  /** How many values a usual data row has, and how many of them are numbers. */
  readonly usual: { filled: number; numbers: number };
  private readonly isGiven: boolean;
  private rows?: number;

  constructor(
    readonly log: RowLog,
    bounds: BodyBounds,
  ) {
    const last = bounds.last ?? bounds.declaredLast;
    this.isGiven = bounds.last !== undefined;
    this.first = bounds.first;
    this.usual = usualShape(log, bounds.first, last ?? log.last);
    this.last = last === undefined ? this.findEnd() : Math.min(last, log.last);
    this.placeTotals(last === undefined);
  }

  /** Also for rows outside the body. */
  isTotal(row: number): boolean {
    const clue = this.log.totalClues.get(row);
    if (!clue) return false;
    const { summed, subject, otherTexts } = clue;
    const labelled = subject !== undefined;
    if (this.log.hasCommonKey(row)) return labelled && !!summed && this.sharesKeys(row, summed);
    if (summed) return labelled || (otherTexts <= 2 && !(this.isGiven && row <= this.last));
    if (this.namesGroup(row, clue)) return otherTexts <= 1;
    // The header of a summary, as in `Region | Total`.
    if (this.log.numbers.at(row) === 0 && !clue.labelComesFirst) return false;
    // Without a formula, a row as full as any other may be data: a brand called Total, or a category in a statistic.
    const isFull = this.log.filled.at(row) >= this.usual.filled;
    if (isFull) return subject === '' && otherTexts === 0 && !this.continuesAfter(row);
    return otherTexts <= (subject === '' ? 1 : 0) && (clue.labelComesFirst || this.lacksKey(row));
  }

  isData(row: number): boolean {
    const { log } = this;
    return (
      (log.filled.at(row) > 0 || log.outside.at(row) > 0) &&
      !this.subtotals.has(row) &&
      (this.isGiven || !log.headers.has(row))
    );
  }

  countRows(): number {
    if (this.rows === undefined) {
      this.rows = 0;
      for (let row = this.first; row <= this.last; row++) if (this.isData(row)) this.rows++;
    }
    return this.rows;
  }

  /** Something beside the table turned out to be no part of it, so a row with nothing else is empty. */
  disregard({ top, left, bottom, right }: Area): void {
    const { outside } = this.log;
    this.rows = undefined;
    for (let row = top; row <= bottom; row++)
      if (left <= outside.at(row) && outside.at(row) <= right) outside.set(row, 0);
  }

  private lacksKey(row: number): boolean {
    return this.log.keys.some((key) => key.isDoubtful(row));
  }

  private sharesKeys(row: number, { top, bottom }: Span): boolean {
    return this.log.keys.every(({ ids }) => ids.at(top) === ids.at(row) && ids.at(bottom) === ids.at(row));
  }

  /** As in `North Total` next to a row of `North`. */
  private namesGroup(row: number, { subject }: TotalClue): boolean {
    return !!subject && this.log.keys.some((key) => [row - 1, row + 1].some((near) => key.textAt(near) === subject));
  }

  private continuesAfter(row: number): boolean {
    const next = row + 1;
    return (
      this.log.filled.at(next) >= this.usual.filled && !this.log.totalClues.has(next) && this.log.hasCommonKey(next)
    );
  }

  /** Blank rows and totals interrupt a table. It goes on where a row looks like its data again. */
  private findEnd(): number {
    const { log } = this;
    let last = this.first - 1;
    let interruption: 'gap' | 'total' | undefined;
    for (let row = this.first; row <= log.last; row++) {
      if (log.filled.at(row) === 0 || log.headers.has(row)) {
        interruption ??= 'gap';
      } else if (this.isTotal(row)) {
        if (row - 1 > last && last >= this.first && this.closesGroup(row, last)) last = row - 1;
        interruption = 'total';
      } else if (!interruption || last < this.first || this.resumesData(row, interruption)) {
        last = row;
        interruption = undefined;
      } else if (this.startsAnotherTable(row)) break;
    }
    while (last > this.first && log.notes.has(last) && !this.isLikeData(last)) last--;
    return last;
  }

  private closesGroup(row: number, lastData: number): boolean {
    const clue = this.log.totalClues.get(row);
    if (!clue || this.log.totalClues.has(row - 1)) return false;
    const { summed } = clue;
    return summed ? summed.top > lastData && summed.top < row && !this.isTotal(summed.top) : this.namesGroup(row, clue);
  }

  private isLikeData(row: number): boolean {
    const { log, usual } = this;
    const filled = log.filled.at(row);
    if (log.hasCommonKey(row)) return 2 * filled > usual.filled;
    if (log.notes.has(row)) return filled >= usual.filled && log.numbers.at(row) >= usual.numbers;
    return filled >= 0.6 * usual.filled && (log.numbers.at(row) > 0 || usual.numbers === 0);
  }

  /** Below a total, lines such as `Tax` and `Average` are as likely as more data, so more is asked of a row there. */
  private resumesData(row: number, interruption: 'gap' | 'total'): boolean {
    if (!this.isLikeData(row) || this.log.otherHeaders.has(row)) return false;
    return (
      interruption === 'gap' ||
      this.log.hasCommonKey(row) ||
      this.log.filled.at(row) >= Math.max(3, this.usual.filled - 1)
    );
  }

  private startsAnotherTable(row: number): boolean {
    const { filled, numbers, otherHeaders } = this.log;
    if (otherHeaders.has(row)) return true;
    const below = filled.at(row + 1);
    return numbers.at(row) === 0 && filled.at(row) >= 2 && below >= 2 && filled.at(row) >= below - 1;
  }

  /** Whether a total at the table's edge stands for all of it. `closesRun`: it would be the last of a run of subtotals. */
  private isGrand(row: number, closesRun: boolean): boolean {
    const { summed, subject } = this.log.totalClues.get(row) ?? {};
    if (!summed) return !subject && !closesRun;
    return row < summed.top ? summed.bottom >= this.last : summed.top <= this.first || this.isTotal(summed.top);
  }

  /** A total over the whole table, above it or below, belongs to every part. Any other follows its group. */
  private placeTotals(mayExtend: boolean): void {
    const { log } = this;
    const totals = [...log.totalClues.keys()].filter((row) => row >= this.first && this.isTotal(row));
    while (totals[0] === this.first && this.isGrand(this.first, false)) this.first = totals.splice(0, 1)[0] + 1;
    const inside = totals.filter((row) => row <= this.last);
    const standAbove = inside[0] === this.first;
    if (mayExtend && !standAbove && inside.length > 0) {
      for (const [index, row] of totals.slice(inside.length).entries()) {
        if (row !== this.last + 1 || this.isGrand(row, index === 0)) break;
        inside.push((this.last = row));
      }
    }
    let span = { top: this.first, bottom: this.last };
    for (const [index, row] of inside.entries()) {
      const top = standAbove ? row + 1 : (inside[index - 1] ?? this.first - 1) + 1;
      const bottom = standAbove ? (inside[index + 1] ?? this.last + 1) - 1 : row - 1;
      if (top <= bottom) span = { top, bottom };
      else if (this.isGrand(row, false)) span = { top: this.first, bottom: this.last };
      this.subtotals.set(row, log.totalClues.get(row)?.summed ?? span);
    }
  }
}

function usualShape(log: RowLog, first: number, last: number): { filled: number; numbers: number } {
  const rows: number[] = [];
  for (let row = first; row <= last && rows.length < SAMPLED_ROWS; row++) {
    // The first unbroken stretch is surely the table's.
    if (log.filled.at(row) === 0 && rows.length >= 2) break;
    if (log.filled.at(row) > 0 && !log.totalClues.has(row)) rows.push(row);
  }
  const median = (counts: number[]): number => counts.sort((a, b) => a - b)[counts.length >> 1] ?? 0;
  return {
    filled: median(rows.map((row) => log.filled.at(row))),
    numbers: median(rows.map((row) => log.numbers.at(row))),
  };
}
