import { plainNumber } from '#workbook';

/** Thrown for whatever the evaluator does not know. The spreadsheet program then works the formula out. */
export class Unknown extends Error {}

/** A result such as `#DIV/0!`. It is thrown while a formula is worked out, so that it spreads as in a spreadsheet. */
export class ErrorValue extends Error {}

/** Null is a blank cell. */
export type Value = number | string | boolean | null | ErrorValue;

export const DIVISION_BY_ZERO = new ErrorValue('#DIV/0!');

export function toNumber(value: Value): number {
  if (value instanceof ErrorValue) throw value;
  // What a text counts as depends on the reader's locale.
  if (typeof value === 'string') throw new Unknown();
  return Number(value);
}

export function toText(value: Value): string {
  if (value instanceof ErrorValue) throw value;
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return typeof value === 'number' ? plainNumber(value) : (value ?? '');
}

/** At the 15 digits that a spreadsheet shows and compares. */
export const significant = (value: number): number => Number(value.toPrecision(15));

export function compare(operator: string, left: Value, right: Value): boolean {
  if (left instanceof ErrorValue) throw left;
  if (right instanceof ErrorValue) throw right;
  const [a, b] = [left ?? blankLike(right), right ?? blankLike(left)].map((value) =>
    typeof value === 'string' ? value.toLowerCase() : typeof value === 'number' ? significant(value) : value,
  );
  if (operator === '=' || operator === '<>') return (a === b) === (operator === '=');
  if (typeof a !== 'number' || typeof b !== 'number') throw new Unknown();
  return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
}

const blankLike = (other: Value): Value => (typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0);

export function operate(operator: string, left: Value, right: Value): Value {
  if (operator === '&') return toText(left) + toText(right);
  if (!'+-*/^'.includes(operator)) return compare(operator, left, right);
  const [a, b] = [toNumber(left), toNumber(right)];
  if (operator === '/' && b === 0) throw DIVISION_BY_ZERO;
  if (operator === '+' || operator === '-') return operator === '+' ? a + b : a - b;
  return operator === '^' ? a ** b : operator === '*' ? a * b : a / b;
}
