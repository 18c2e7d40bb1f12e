import type { Convention, DecimalMark } from './convention.js';
import type { Fault, Value } from './fault.js';
import { narrow } from './text.js';

const LONGEST_NUMBER = 400;
const PLAIN_INTEGER = /^-?[1-9]\d{0,30}$/;
const CURRENCY = /^([-+(]?) ?[¥$€£] ?| ?[¥$€£元]$/g;
const SIGNED = /^(?:\((?<owed>[^()]+)\)|(?<sign>[-+]?)(?<rest>.+))$/;
const SCALED = /^(?<figures>[\d.,' ]*\d[.,]?)(?:e(?<exponent>[-+]?\d{1,3}))?(?<percent> ?%)?$/i;
/** Thousands are grouped in threes, or in twos before the last three as in India. */
const FIGURES: Record<DecimalMark, RegExp> = {
  point: /^(?<whole>\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d*))?$/,
  comma: /^(?<whole>\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(?<fraction>\d+))?$/,
};

/** Writes ±0.`digits` × 10^`point` with no exponent and no needless zero. No digit passes through a float. */
function decimal(negative: boolean, digits: string, point: number): Value {
  const padded = point < 0 ? '0'.repeat(-point) + digits : digits.padEnd(point, '0');
  const whole = padded.slice(0, Math.max(point, 0)).replace(/^0+/, '') || '0';
  const fraction = padded.slice(Math.max(point, 0)).replace(/0+$/, '');
  const size = fraction ? `${whole}.${fraction}` : whole;
  return negative && size !== '0' ? `-${size}` : size;
}

/** A stored number as a spreadsheet shows it, at 15 significant digits. */
export function fromFloat(number: number): Value {
  if (Number.isInteger(number) && Math.abs(number) < 1e15) return String(number);
  const [mantissa, exponent] = Math.abs(number).toExponential(14).split('e');
  return decimal(number < 0, mantissa.replace('.', ''), Number(exponent) + 1);
}

/** A typed number, or undefined if it is none. */
export function readNumber(typed: string, mark: Convention<DecimalMark>): Value | Fault | undefined {
  if (PLAIN_INTEGER.test(typed)) return typed;
  if (typed.length > LONGEST_NUMBER) return undefined;
  const bare = narrow(typed).replace('−', '-').replaceAll('’', "'").replaceAll('\u2009', ' ').replace(CURRENCY, '$1');
  const { owed, sign, rest } = SIGNED.exec(bare)?.groups ?? {};
  const { figures, exponent = '0', percent } = SCALED.exec(owed ?? rest ?? '')?.groups ?? {};
  if (!figures) return undefined;

  const read = (way: DecimalMark): Value | undefined => {
    const { whole, fraction = '' } = FIGURES[way].exec(figures)?.groups ?? {};
    // Nobody groups thousands in front of an exponent.
    if (whole === undefined || (exponent !== '0' && /\D/.test(whole))) return undefined;
    const digits = whole.replace(/\D/g, '');
    const point = digits.length + Number(exponent) - (percent ? 2 : 0);
    return decimal(owed !== undefined || sign === '-', digits + fraction, point);
  };
  return mark.choose(typed, { point: read('point'), comma: read('comma') });
}

/** Orders two numbers exactly, however many digits they have. */
export function compareNumbers(left: Value, right: Value): number {
  const scale = Math.max(left.length, right.length);
  const [a, b] = [left, right].map((value) => {
    const [whole, fraction = ''] = value.split('.');
    return BigInt(whole + fraction.padEnd(scale, '0'));
  });
  return a < b ? -1 : Number(a > b);
}

/** Whether a float, and so JSON, holds this number exactly. */
export const fitsFloat = (value: Value): boolean =>
  /^-?\d+$/.test(value) ? Number.isSafeInteger(Number(value)) : fitsCell(value);

/** Whether a spreadsheet's number cell holds this number exactly. */
export const fitsCell = (value: Value): boolean => Math.abs(Number(value)) < 1e15 && fromFloat(Number(value)) === value;
