/** Sums, counts and the like of whole ranges. */
import {
  DIVISION_BY_ZERO,
  ErrorValue,
  NOT_AVAILABLE,
  significant,
  toNumber,
  Unknown,
  type Value,
  WRONG_NUMBER,
  WRONG_TYPE,
} from '../../source/formulas/values.js';
import { Grid, gridOf, type Operand, single } from '../grid.js';
import { ofRanges, type SheetFunction, type SheetFunctions, wholeNumber, withRangesAt } from './sheet-function.js';

/** Text and truth values count when they are typed as arguments, but not in a range. */
export function numbersIn(args: readonly Operand[]): number[] {
  const numbers: number[] = [];
  const add = (value: Value): void => {
    if (value instanceof ErrorValue) throw value;
    if (typeof value === 'number') numbers.push(value);
  };
  for (const arg of args) {
    if (!(arg instanceof Grid)) add(toNumber(single(arg)));
    else {
      arg.values.forEach(add);
      for (let at = arg.values.length; arg.rest !== null && at < arg.size; at++) add(arg.rest);
    }
  }
  return numbers;
}

/** Carries each addition's rounding error along, so that a long column of cents adds up to cents. */
function sum(numbers: readonly number[]): number {
  let [total, error] = [0, 0];
  for (const number of numbers) {
    const next = total + number;
    error += Math.abs(total) >= Math.abs(number) ? total - next + number : number - next + total;
    total = next;
  }
  return total + error;
}

function average(numbers: readonly number[]): number {
  if (numbers.length === 0) throw DIVISION_BY_ZERO;
  return sum(numbers) / numbers.length;
}

/** `lost` is 1 for a sample, and 0 for a whole population. */
function variance(numbers: readonly number[], lost: number): number {
  if (numbers.length <= lost) throw DIVISION_BY_ZERO;
  const mean = average(numbers);
  return sum(numbers.map((number) => (number - mean) ** 2)) / (numbers.length - lost);
}

const folding =
  (join: (one: number, other: number) => number) =>
  (numbers: readonly number[]): number =>
    numbers.length === 0 ? 0 : numbers.reduce((result, number) => join(result, number));

/** By the names that pivot tables give them. */
export const STATISTICS = {
  sum,
  average,
  min: folding(Math.min),
  max: folding(Math.max),
  product: folding((one, other) => one * other),
  var: (numbers) => variance(numbers, 1),
  varp: (numbers) => variance(numbers, 0),
  stdDev: (numbers) => Math.sqrt(variance(numbers, 1)),
  stdDevp: (numbers) => Math.sqrt(variance(numbers, 0)),
} satisfies Record<string, (numbers: readonly number[]) => number>;

const over = (statistic: keyof typeof STATISTICS): SheetFunction =>
  ofRanges((args) => STATISTICS[statistic](numbersIn(args)));

const counting = (counts: (value: Value) => boolean): SheetFunction =>
  ofRanges((args) =>
    sum(
      args.map((arg) => {
        const { values, size, rest } = arg instanceof Grid ? arg : new Grid([single(arg)]);
        return values.filter(counts).length + (counts(rest) ? size - values.length : 0);
      }),
    ),
  );

const ascending = (args: readonly Operand[]): Float64Array => Float64Array.from(numbersIn(args)).sort();

function percentile(args: readonly Operand[], share: number): number {
  const numbers = ascending(args);
  if (numbers.length === 0 || share < 0 || share > 1) throw WRONG_NUMBER;
  const place = share * (numbers.length - 1);
  const below = numbers[Math.floor(place)];
  return below + (place % 1) * (numbers[Math.ceil(place)] - below);
}

const nthFrom = (end: 'top' | 'bottom'): SheetFunction =>
  withRangesAt([0], ([range, nth]) => {
    const [numbers, place] = [ascending([range]), toNumber(single(nth))];
    if (!Number.isInteger(place)) throw new Unknown();
    return place < 1 || place > numbers.length ? WRONG_NUMBER : numbers.at(end === 'top' ? -place : place - 1);
  });

const rank = withRangesAt([1], ([value, range, order]) => {
  const [number, numbers] = [significant(toNumber(single(value))), numbersIn([range]).map(significant)];
  const rises = toNumber(single(order)) !== 0;
  if (!numbers.includes(number)) throw NOT_AVAILABLE;
  return 1 + numbers.filter((other) => (rises ? other < number : other > number)).length;
});

function sumOfProducts(args: readonly Operand[]): number {
  const grids = args.map(gridOf);
  const [{ width, height, size }] = grids;
  if (grids.some((grid) => grid.width !== width || grid.height !== height)) throw WRONG_TYPE;
  const productAt = (place: number): number =>
    grids.reduce((product, grid) => {
      const value = grid.at(place);
      if (value instanceof ErrorValue) throw value;
      return typeof value === 'number' ? product * value : 0;
    }, 1);
  const length = Math.max(...grids.map(({ values }) => values.length));
  return (
    sum(Array.from({ length }, (_, at) => productAt(at))) + (length < size ? (size - length) * productAt(length) : 0)
  );
}

const percentileAt = withRangesAt([0], ([range, share]) => percentile([range], toNumber(single(share))));
const quartile = withRangesAt([0], ([range, nth]) => percentile([range], wholeNumber(nth) / 4));

export const STATISTICAL: SheetFunctions = {
  SUM: over('sum'),
  AVERAGE: over('average'),
  MIN: over('min'),
  MAX: over('max'),
  PRODUCT: over('product'),
  VAR: over('var'),
  'VAR.S': over('var'),
  VARP: over('varp'),
  'VAR.P': over('varp'),
  STDEV: over('stdDev'),
  'STDEV.S': over('stdDev'),
  STDEVP: over('stdDevp'),
  'STDEV.P': over('stdDevp'),
  COUNT: ofRanges((args, setting) => {
    // A text or a truth value that is given as an argument may count.
    if (args.some((arg) => typeof arg === 'string' || typeof arg === 'boolean')) throw new Unknown();
    return counting((value) => typeof value === 'number').run(args, setting);
  }),
  COUNTA: counting((value) => value !== null),
  COUNTBLANK: counting((value) => value === null || value === ''),
  MEDIAN: ofRanges((args) => percentile(args, 0.5)),
  PERCENTILE: percentileAt,
  'PERCENTILE.INC': percentileAt,
  QUARTILE: quartile,
  'QUARTILE.INC': quartile,
  LARGE: nthFrom('top'),
  SMALL: nthFrom('bottom'),
  RANK: rank,
  'RANK.EQ': rank,
  SUMPRODUCT: { ...ofRanges(sumOfProducts), takesArrays: true },
};

/** By SUBTOTAL's first argument, less 100 where it skips hidden rows. */
export const SUBTOTALS = [
  '',
  'AVERAGE',
  'COUNT',
  'COUNTA',
  'MAX',
  'MIN',
  'PRODUCT',
  'STDEV',
  'STDEVP',
  'SUM',
  'VAR',
  'VARP',
];
