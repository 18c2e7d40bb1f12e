import { plainNumber } from '#workbook';

/** Thrown for whatever the evaluator does not know. The spreadsheet program then works the formula out. */
export class Unknown extends Error {}

/** A result such as `#DIV/0!`. It is thrown while a formula is worked out, so that it spreads as in a spreadsheet. */
export class ErrorValue extends Error {}

/** Null is a blank cell. */
export type Value = number | string | boolean | null | ErrorValue;

export const DIVISION_BY_ZERO = new ErrorValue('#DIV/0!');
export const NOT_AVAILABLE = new ErrorValue('#N/A');
export const WRONG_TYPE = new ErrorValue('#VALUE!');
export const WRONG_NUMBER = new ErrorValue('#NUM!');
export const WRONG_REFERENCE = new ErrorValue('#REF!');

export function toNumber(value: Value): number {
  if (value instanceof ErrorValue) throw value;
  if (typeof value !== 'string' || /^ *-?\d{1,15} *$/.test(value)) return Number(value);
  // What any other text with digits counts as depends on the reader's locale.
  throw /\p{N}/u.test(value) ? new Unknown() : WRONG_TYPE;
}

export function toBoolean(value: Value): boolean {
  if (typeof value !== 'string') return toNumber(value) !== 0;
  throw /^(?:true|false)$/i.test(value) ? new Unknown() : WRONG_TYPE;
}

export function toText(value: Value): string {
  if (value instanceof ErrorValue) throw value;
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return typeof value === 'number' ? plainNumber(value) : (value ?? '');
}

/** At the 15 digits that a spreadsheet shows and compares. */
export const significant = (value: number): number =>
  Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));

/** Values are equal in a spreadsheet if this is. */
export const folded = (value: Value): Value =>
  typeof value === 'string' ? value.toLowerCase() : typeof value === 'number' ? significant(value) : value;

const TYPES_IN_ORDER = ['number', 'string', 'boolean'];

/** Below, at or above zero. Neither value is blank or an error. */
export function orderOf(left: Value, right: Value): number {
  const [a, b] = [folded(left), folded(right)];
  if (a === b) return 0;
  if (typeof a !== typeof b) return TYPES_IN_ORDER.indexOf(typeof a) - TYPES_IN_ORDER.indexOf(typeof b);
  if (typeof a !== 'string' || typeof b !== 'string') return Number(a) - Number(b);
  // Accents, signs and other scripts sort by the reader's locale.
  const isPlain = a === '' || b === '' || /^[a-z\d ]*$/.test(a + b) || a.replace(/\d/g, '0') === b.replace(/\d/g, '0');
  if (!isPlain) throw new Unknown();
  return a < b ? -1 : 1;
}

export function compare(operator: string, left: Value, right: Value): boolean {
  if (left instanceof ErrorValue) throw left;
  if (right instanceof ErrorValue) throw right;
  const [a, b] = [left ?? blankLike(right), right ?? blankLike(left)];
  if (operator === '=' || operator === '<>') return (folded(a) === folded(b)) === (operator === '=');
  const order = orderOf(a, b);
  return order === 0 ? operator.endsWith('=') : order < 0 === operator.startsWith('<');
}

const blankLike = (other: Value): Value => (typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0);

export function operate(operator: string, left: Value, right: Value): Value {
  if (operator === '&') return toText(left) + toText(right);
  if (!'+-*/^'.includes(operator)) return compare(operator, left, right);
  const [a, b] = [toNumber(left), toNumber(right)];
  if (operator === '/' && b === 0) throw DIVISION_BY_ZERO;
  if (operator === '+' || operator === '-') {
    const result = operator === '+' ? a + b : a - b;
    // What is left of two equal figures is nothing, not their rounding errors.
    return Math.abs(result) < Math.abs(a) * 1e-15 ? 0 : result;
  }
  return operator === '^' ? a ** b : operator === '*' ? a * b : a / b;
}
