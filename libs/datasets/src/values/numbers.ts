import type { Chooser, DecimalMark } from './convention.js';
import type { Fault, Value } from './fault.js';
import { narrow } from './text.js';

const LONGEST_NUMBER = 400;
const PLAIN_INTEGER = /^-?[1-9]\d{0,30}$/;
const SIGNS = String.raw`[A-Z]{0,2}\p{Sc}|RMB|Rs\.?|Rp\.?|RM|S?Fr\.|[Kk]r\.?|zł|Kč|Ft|lei|руб\.?|грн\.?|TL|[元円원]|บาท`;
const ANY_CURRENCY = `(?:${Intl.supportedValuesOf('currency').join('|')}|${SIGNS})`;
const CURRENCY = new RegExp(`(?<=^[-+(]? ?)${ANY_CURRENCY} ?| ?${ANY_CURRENCY}(?=[-)]?$)`, 'u');
/** Ledgers put the sign last. But `100+` is "or more". */
const SIGNED = /^(?:\((?<owed>[^()]+)\)|(?<debit>.+?) ?-|(?<credit>.+[.,]\d\d) ?\+|(?<sign>[-+]?) ?(?<rest>.+))$/;
/** In a price, the dash of `1.250,-`, `20.–` or `500/-` stands for no cents, and is no sign. */
const NO_CENTS = /(?<=\d)([.,/])--?(?=$| )/;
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

const tidy = (typed: string): string =>
  narrow(typed).replace(/[−–—]/g, '-').replaceAll('’', "'").replaceAll('\u2009', ' ');

/** The sign or code of a typed amount's currency. */
export const currencyOf = (typed: string): string | undefined =>
  /[^\d.,-]/.test(typed) ? CURRENCY.exec(tidy(typed))?.[0].trim() : undefined;

/** A typed number, or undefined if it is none. */
export function readNumber(typed: string, mark: Chooser<DecimalMark>): Value | Fault | undefined {
  if (PLAIN_INTEGER.test(typed)) return typed;
  if (typed.length > LONGEST_NUMBER) return undefined;
  const bare = tidy(typed)
    .replace(NO_CENTS, (_, mark) => (mark === '/' ? '' : `${mark}00`))
    .replace(CURRENCY, '');
  const { owed, debit, credit, sign, rest }: Partial<Record<string, string>> = SIGNED.exec(bare)?.groups ?? {};
  const { figures, exponent = '0', percent } = SCALED.exec(owed ?? debit ?? credit ?? rest ?? '')?.groups ?? {};
  if (!figures) return undefined;

  const read = (way: DecimalMark): Value | undefined => {
    const { whole, fraction = '' } = FIGURES[way].exec(figures)?.groups ?? {};
    // Nobody groups thousands in front of an exponent.
    if (whole === undefined || (exponent !== '0' && /\D/.test(whole))) return undefined;
    const digits = whole.replace(/\D/g, '');
    const point = digits.length + Number(exponent) - (percent ? 2 : 0);
    return decimal((owed ?? debit) !== undefined || sign === '-', digits + fraction, point);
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
