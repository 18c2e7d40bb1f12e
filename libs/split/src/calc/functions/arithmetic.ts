/** Rounding, logic, and what a value is. */
import {
  DIVISION_BY_ZERO,
  ErrorValue,
  NOT_AVAILABLE,
  significant,
  toBoolean,
  Unknown,
  type Value,
  WRONG_NUMBER,
  WRONG_TYPE,
} from '../../source/formulas/values.js';
import { Grid, type Operand, single } from '../grid.js';
import { ofNumbers, ofRanges, ofValues, type SheetFunction, type SheetFunctions } from './sheet-function.js';

/** `toWhole` gets no sign, so that halves go away from zero. */
const rounding = (toWhole: (size: number) => number): SheetFunction =>
  ofNumbers((value, digits = 0) => {
    const [size, scale] = [Math.abs(value), 10 ** Math.abs(Math.trunc(digits))];
    const rounded =
      digits < 0 ? toWhole(significant(size / scale)) * scale : toWhole(significant(size * scale)) / scale;
    return Math.sign(value) * rounded;
  });

const inSteps = (toWhole: (steps: number) => number): SheetFunction =>
  ofNumbers((value, step) => {
    // Programs and their versions disagree about these.
    if (value < 0 || !(step > 0)) throw new Unknown();
    return toWhole(significant(value / step)) * step;
  });

function truthsIn(args: readonly Operand[]): boolean[] {
  const counts = (value: Value): boolean => value !== null && typeof value !== 'string';
  const values = args.flatMap((arg) => (arg instanceof Grid ? [...arg.values, arg.rest].filter(counts) : single(arg)));
  if (values.length === 0) throw WRONG_TYPE;
  return values.map(toBoolean);
}

const telling = (test: (value: Value) => boolean): SheetFunction => ofValues(([value]) => test(value));

export const isNotAvailable = (value: Value): boolean =>
  value instanceof ErrorValue && value.message === NOT_AVAILABLE.message;

export const ARITHMETIC: SheetFunctions = {
  ROUND: rounding(Math.round),
  ROUNDUP: rounding(Math.ceil),
  ROUNDDOWN: rounding(Math.floor),
  TRUNC: rounding(Math.floor),
  MROUND: inSteps(Math.round),
  CEILING: inSteps(Math.ceil),
  FLOOR: inSteps(Math.floor),
  INT: ofNumbers((value) => Math.floor(significant(value))),
  ABS: ofNumbers(Math.abs),
  SIGN: ofNumbers(Math.sign),
  SQRT: ofNumbers((value) => (value < 0 ? WRONG_NUMBER : Math.sqrt(value))),
  POWER: ofNumbers(Math.pow),
  MOD: ofNumbers((value, by) => (by === 0 ? DIVISION_BY_ZERO : value - by * Math.floor(value / by))),
  AND: ofRanges((args) => truthsIn(args).every(Boolean)),
  OR: ofRanges((args) => truthsIn(args).some(Boolean)),
  NOT: ofValues(([value]) => !toBoolean(value)),
  TRUE: ofValues(() => true),
  FALSE: ofValues(() => false),
  NA: ofValues(() => NOT_AVAILABLE),
  N: ofValues(([value]) => (typeof value === 'string' ? 0 : value instanceof ErrorValue ? value : Number(value))),
  ISBLANK: telling((value) => value === null),
  ISNUMBER: telling((value) => typeof value === 'number'),
  ISTEXT: telling((value) => typeof value === 'string'),
  ISERROR: telling((value) => value instanceof ErrorValue),
  ISERR: telling((value) => value instanceof ErrorValue && !isNotAvailable(value)),
  ISNA: telling(isNotAvailable),
};
