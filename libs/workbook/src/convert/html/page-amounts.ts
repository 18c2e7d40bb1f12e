import type { PlainAmount, PlainAmounts } from '../../cells/plain-amounts.js';
import { numberIn } from '../markup/typed-values.js';
import type { PageCell } from './table-walker.js';

/** What Excel shows of a number in a column that is too narrow. */
const CUT_SHORT = /^#+$|^-?\d(?:[.,]\d+)?E[+-]\d+$/;

/** A page that Excel saved shows a figure rounded, and gives all its digits in `x:num`. */
export function amountOfCell({ text, attributes, isText }: PageCell, amounts: PlainAmounts): PlainAmount | undefined {
  if (isText) return undefined;
  const [shown, value] = [amounts.of(text), numberIn(attributes['x:num'])];
  if (value === undefined) return shown;
  if (shown) return { ...shown, value };
  return CUT_SHORT.test(text) ? { value, pattern: Number.isInteger(value) ? '0' : 'General' } : undefined;
}
