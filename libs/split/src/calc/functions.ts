import { numberFormatOf, showNumber } from '#workbook';
import {
  compare,
  DIVISION_BY_ZERO,
  ErrorValue,
  significant,
  toNumber,
  toText,
  Unknown,
  type Value,
} from '../source/formulas/values.js';

/** A range gives its cells, row by row. */
export type Operand = Value | Value[];
type SheetFunction = (args: Operand[]) => Value;

export function single(operand: Operand | undefined): Value {
  if (operand === undefined || (Array.isArray(operand) && operand.length > 1)) throw new Unknown();
  return Array.isArray(operand) ? (operand[0] ?? null) : operand;
}

/** Text and truth values count when they are typed as arguments, but not in a range. */
function countedNumbers(args: Operand[]): number[] {
  const isCounted = (value: Value): boolean => typeof value === 'number' || value instanceof ErrorValue;
  return args.flatMap((arg) => (Array.isArray(arg) ? arg.filter(isCounted) : [arg])).map(toNumber);
}

/** Carries each addition's rounding error along, so that a long column of cents adds up to cents. */
export function sum(numbers: readonly number[]): number {
  let [total, error] = [0, 0];
  for (const number of numbers) {
    const next = total + number;
    error += Math.abs(total) >= Math.abs(number) ? total - next + number : number - next + total;
    total = next;
  }
  return total + error;
}

function average(numbers: number[]): number {
  if (numbers.length === 0) throw DIVISION_BY_ZERO;
  return sum(numbers) / numbers.length;
}

const extreme = (numbers: number[], pick: (a: number, b: number) => number): number =>
  numbers.reduce((best, number) => pick(best, number), numbers[0] ?? 0);

function round(value: number, digits: number): number {
  const scale = 10 ** Math.trunc(digits);
  return (Math.sign(value) * Math.round(significant(Math.abs(value) * scale))) / scale;
}

const isNumeric = (text: string): boolean => /^-?\d+(\.\d+)?$/.test(text);

function testOf(criterion: Value): (value: Value) => boolean {
  const [, sign, wanted] = /^(<>|<=|>=|[<>=]|)(.*)$/s.exec(toText(criterion)) ?? [];
  const operator = sign || '=';
  const isEquality = operator === '=' || operator === '<>';
  if (isNumeric(wanted)) {
    return (value) => {
      const number = operator === '=' && typeof value === 'string' && isNumeric(value) ? Number(value) : value;
      return typeof number === 'number' ? compare(operator, number, Number(wanted)) : operator === '<>';
    };
  }
  // Wildcards, and text that may be read as a date or a truth value.
  if (!isEquality || /[*?~]|^[\d\W]*\d[\d\W]*$|^(true|false|)$/i.test(wanted)) throw new Unknown();
  return (value) => (typeof value === 'string' && compare('=', value, wanted)) === (operator === '=');
}

function alike(ranges: Operand[]): Value[][] {
  const lists = ranges.map((range) => (Array.isArray(range) ? range : [range]));
  if (lists.some((list) => list.length !== lists[0].length)) throw new Unknown();
  return lists;
}

/** The cells of `range` whose rows meet every pair of a range and a criterion. */
function where(range: Operand, pairs: Operand[]): Value[] {
  const [cells, ...tested] = alike([range, ...pairs.filter((_, at) => at % 2 === 0)]);
  const tests = tested.map((_, nth) => testOf(single(pairs[2 * nth + 1])));
  return cells.filter((_, at) => tests.every((test, nth) => test(tested[nth][at])));
}

function sumOfProducts(args: Operand[]): number {
  const lists = alike(args);
  const factor = (value: Value): number => countedNumbers([[value]])[0] ?? 0;
  return sum(lists[0].map((_, at) => lists.reduce((product, list) => product * factor(list[at]), 1)));
}

/** What totals are usually made of. */
export const FUNCTIONS: Partial<Record<string, SheetFunction>> = {
  SUM: (args) => sum(countedNumbers(args)),
  AVERAGE: (args) => average(countedNumbers(args)),
  MIN: (args) => extreme(countedNumbers(args), Math.min),
  MAX: (args) => extreme(countedNumbers(args), Math.max),
  COUNT: (args) => args.flat().filter((value) => typeof value === 'number').length,
  COUNTA: (args) => args.flat().filter((value) => value !== null).length,
  SUMIF: ([range, criterion, summed = range]) => sum(countedNumbers([where(summed, [range, criterion])])),
  SUMIFS: ([summed, ...pairs]) => sum(countedNumbers([where(summed, pairs)])),
  AVERAGEIF: ([range, criterion, averaged = range]) => average(countedNumbers([where(averaged, [range, criterion])])),
  AVERAGEIFS: ([averaged, ...pairs]) => average(countedNumbers([where(averaged, pairs)])),
  COUNTIF: (pairs) => countWhere(pairs),
  COUNTIFS: (pairs) => countWhere(pairs),
  SUMPRODUCT: sumOfProducts,
  ABS: ([value]) => Math.abs(toNumber(single(value))),
  ROUND: ([value, digits]) => round(toNumber(single(value)), toNumber(single(digits))),
  TEXT: ([value, pattern]) => showNumber(toNumber(single(value)), numberFormatOf(toText(single(pattern)))),
};

function countWhere(pairs: Operand[]): number {
  // A range is given without the blank cells past the sheet's end, which `<>` would count.
  if (pairs.some((criterion, at) => at % 2 === 1 && toText(single(criterion)).startsWith('<>'))) throw new Unknown();
  return where(pairs[0], pairs).length;
}

/** By SUBTOTAL's first argument, less 100 where it skips hidden rows. */
export const SUBTOTALS: Partial<Record<number, string>> = {
  1: 'AVERAGE',
  2: 'COUNT',
  3: 'COUNTA',
  4: 'MAX',
  5: 'MIN',
  9: 'SUM',
};
