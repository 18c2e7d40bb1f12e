import { type Amount, equalsSum, significantDigits } from '../amounts.js';
import type { Entry } from './line.js';
import { Kind, type RowShape } from './row-shape.js';

/** For each column: the sums of the sure records, read both ways; those of the undecided rows; and the sure terms. */
const [POINT, COMMA, UNDECIDED, TERMS, LANES] = [0, 1, 2, 4, 5];
const MOST_STARTS = 256;

/** A place at which a group of rows may begin, with the sums before it. */
interface Start {
  row: number;
  sums: Float64Array;
}

/** How well a row's figures equal the sums of the rows from `top` down to it. */
export interface SumMatch {
  top: number;
  columns: number;
  terms: number;
  /** The significant digits of all the figures that match. */
  digits: number;
}

/** The sums of the table's columns so far, since its top and since each place where a group may have begun. */
export class RunningSums {
  private readonly sums: Float64Array;
  private readonly least: Float64Array;
  private readonly most: Float64Array;
  private readonly starts: Start[];

  constructor(
    private readonly left: number,
    right: number,
    firstRow: number,
  ) {
    const width = right - left + 1;
    this.sums = new Float64Array(width * LANES);
    this.least = new Float64Array(width).fill(Infinity);
    this.most = new Float64Array(width).fill(-Infinity);
    this.starts = [{ row: firstRow, sums: this.sums.slice() }];
  }

  addRecord(shape: RowShape): void {
    for (let at = 0; at < shape.count; at++) {
      if (shape.kindAt(at) === Kind.Figure) this.add(shape.columns[at], shape.points[at], shape.commas[at], 1);
    }
  }

  addNumber(column: number, value: number): void {
    this.add(column, value, value, 1);
  }

  /** With a `sign` of -1 it takes back what was counted as a record. */
  addFigures(figures: readonly Entry[], sign: 1 | -1): void {
    for (const { column, point, comma } of figures) this.add(column, point, comma, sign);
  }

  addUndecided(figures: readonly Entry[]): void {
    for (const { column, point, comma } of figures) {
      this.sums[this.placeOf(column) + UNDECIDED + POINT] += point || 0;
      this.sums[this.placeOf(column) + UNDECIDED + COMMA] += comma || 0;
    }
  }

  /** A group may begin here. `after` is where the group began that has just been totalled, with all inside it. */
  startAt(row: number, after = Infinity): void {
    const { starts } = this;
    while (starts.length > 1 && starts[starts.length - 1].row > after) starts.pop();
    if (starts.length >= MOST_STARTS || starts.length * this.sums.length > 1e6) starts.splice(1, 1);
    starts.push({ row, sums: this.sums.slice() });
  }

  /** A quick look: is one of the figures the sum of the table, or of its last group? */
  mayBeSum(shape: RowShape): boolean {
    const { sums, starts } = this;
    const before = starts[starts.length - 1].sums;
    for (let at = 0; at < shape.count; at++) {
      const place = this.placeOf(shape.columns[at]);
      if (shape.kindAt(at) !== Kind.Figure || shape.points[at] === 0) continue;
      for (let lane = POINT; lane <= COMMA; lane++) {
        const value = lane === POINT ? shape.points[at] : shape.commas[at];
        const sum = sums[place + lane];
        if (Math.abs(value - sum) < 0.01 || Math.abs(value - sum + before[place + lane]) < 0.01) return true;
      }
    }
    return false;
  }

  /** The group whose sums the figures match best; of equals, the nearest. */
  match(figures: readonly Entry[]): SumMatch | undefined {
    let best: SumMatch | undefined;
    for (const { row, sums: before } of this.starts.toReversed()) {
      const match = { top: row, columns: 0, terms: 0, digits: 0 };
      for (const figure of figures) {
        const since = (lane: number): number =>
          this.sums[this.placeOf(figure.column) + lane] - before[this.placeOf(figure.column) + lane];
        const value = [figure.point, figure.comma].find(
          (typed, lane) =>
            typed && (equalsSum(typed, since(lane)) || equalsSum(typed, since(lane) + since(UNDECIDED + lane))),
        );
        if (!value) continue;
        match.columns++;
        match.digits += significantDigits(value);
        match.terms = Math.max(match.terms, since(TERMS), 1);
      }
      if (match.columns > (best?.columns ?? 0)) best = match;
    }
    return best;
  }

  /** Where the last group begins, if each figure is the average of its rows. */
  averagedFrom(figures: readonly Entry[]): number | undefined {
    const { row, sums: before } = this.starts[this.starts.length - 1];
    const isAverage = ({ column, point, comma }: Entry): boolean => {
      const since = (lane: number): number =>
        this.sums[this.placeOf(column) + lane] - before[this.placeOf(column) + lane];
      return since(TERMS) > 1 && [point, comma].some((typed, lane) => equalsSum(typed, since(lane) / since(TERMS)));
    };
    return figures.length > 0 && figures.every(isAverage) ? row : undefined;
  }

  /** Whether a figure is its column's average, least, greatest or count so far. */
  statisticOf({ column, point, comma }: Entry): 'average' | 'other' | undefined {
    const { sum, terms } = this.totalOf(column);
    const [least, most] = [this.least[column - this.left], this.most[column - this.left]];
    if (terms < 2) return undefined;
    const isAverage = equalsSum(point, sum.point / terms) || equalsSum(comma, sum.comma / terms);
    if (isAverage && least < most) return 'average';
    return [least, most, terms].some((value) => value === point || value === comma) ? 'other' : undefined;
  }

  totalOf(column: number): { sum: Amount; terms: number } {
    const place = this.placeOf(column);
    return {
      sum: { point: this.sums[place + POINT], comma: this.sums[place + COMMA] },
      terms: this.sums[place + TERMS],
    };
  }

  private add(column: number, point: number, comma: number, sign: number): void {
    const { sums, least, most } = this;
    const at = column - this.left;
    const value = Number.isNaN(point) ? comma : point;
    if (Number.isNaN(value)) return;
    sums[at * LANES + POINT] += sign * (point || 0);
    sums[at * LANES + COMMA] += sign * (comma || 0);
    sums[at * LANES + TERMS] += sign;
    if (value < least[at]) least[at] = value;
    if (value > most[at]) most[at] = value;
  }

  private placeOf(column: number): number {
    return (column - this.left) * LANES;
  }
}
