import { GENERAL, MAX_CELL_CHARACTERS, numberFormatOf, showNumber } from '#workbook';
import { toBoolean, toNumber, toText, Unknown, type Value, WRONG_TYPE } from '../../source/formulas/values.js';
import { Grid, type Operand, single } from '../grid.js';
import { ofRanges, ofValues, type Setting, type SheetFunction, type SheetFunctions } from './sheet-function.js';
import { hasWildcards } from './wildcards.js';

const ofText = (run: (text: string) => Value): SheetFunction => ofValues(([text]) => run(toText(text ?? null)));

function countOf(value: Value, least = 0): number {
  const count = Math.trunc(toNumber(value));
  if (count < least) throw WRONG_TYPE;
  return count;
}

/** Programs count a character outside the basic plane as one or as two. */
function countable(value: Value): string {
  const text = toText(value);
  if (/[\u{10000}-\u{10ffff}]/u.test(text)) throw new Unknown();
  return text;
}

function textsIn(args: readonly Operand[]): string[] {
  return args.flatMap((arg) => {
    if (!(arg instanceof Grid)) return toText(single(arg));
    if (arg.rest !== null && arg.rest !== '') throw new Unknown();
    return arg.values.map(toText);
  });
}

function shown([value, written]: Value[], { dateShift }: Setting): string {
  const pattern = toText(written);
  if (typeof value === 'boolean' || (typeof value === 'string' && !/\p{N}/u.test(value) && !/[;@]/.test(pattern)))
    return toText(value);
  const [number, format] = [toNumber(value), numberFormatOf(pattern)];
  // Such as `aaa` for a Chinese weekday, `[DBNum2]` for capitals, Chinese Excel's `0!.0,万`, or German's `JJJJ`.
  const isLocal = /aaa|dbnum|!|jj|tt/i.test(pattern.replace(/"[^"]*"/g, ''));
  if (isLocal || (format === GENERAL && !/^(?:general|@)$/i.test(pattern)) || (format.isDate && number < 0))
    throw new Unknown();
  if (/^ | $|_./.test(pattern)) throw new Unknown(); // What is shown comes trimmed.
  return showNumber(format.isDate && !/\[[hms]/i.test(pattern) ? number + dateShift : number, format);
}

const finding = (fold: (text: string) => string): SheetFunction =>
  ofValues(([wanted, within, start = 1]) => {
    const [text, from] = [fold(countable(within)), countOf(start, 1) - 1];
    const at = from > text.length ? -1 : text.indexOf(fold(toText(wanted)), from);
    return at < 0 ? WRONG_TYPE : at + 1;
  });

const search = finding((text) => text.toLowerCase());

function substitute([within, old, replacement, nth]: Value[]): string {
  const [text, wanted, instead] = [within, old, replacement].map(toText);
  const pieces = wanted === '' ? [text] : text.split(wanted);
  if (pieces.length * instead.length > MAX_CELL_CHARACTERS) throw new Unknown();
  if (nth === undefined) return pieces.join(instead);
  const at = countOf(nth, 1);
  return at < pieces.length ? pieces.slice(0, at).join(wanted) + instead + pieces.slice(at).join(wanted) : text;
}

export const TEXTS: SheetFunctions = {
  TEXT: ofValues(shown),
  VALUE: ofValues(([text]) => (typeof text === 'boolean' ? WRONG_TYPE : toNumber(text))),
  LEN: ofValues(([text]) => countable(text).length),
  LEFT: ofValues(([text, count = 1]) => countable(text).slice(0, countOf(count))),
  RIGHT: ofValues(([text, count = 1]) => (countOf(count) === 0 ? '' : countable(text).slice(-countOf(count)))),
  MID: ofValues(([text, start, count]) =>
    countable(text)
      .slice(countOf(start, 1) - 1)
      .slice(0, countOf(count)),
  ),
  REPLACE: ofValues(([within, start, count, instead]) => {
    const [text, at] = [countable(within), countOf(start, 1) - 1];
    return text.slice(0, at) + toText(instead) + text.slice(at + countOf(count));
  }),
  SUBSTITUTE: ofValues(substitute),
  UPPER: ofText((text) => text.replace(/[^ß]+/g, (letters) => letters.toUpperCase())),
  LOWER: ofText((text) => text.toLowerCase()),
  PROPER: ofText((text) => text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (first) => first.toUpperCase())),
  TRIM: ofText((text) => text.split(' ').filter(Boolean).join(' ')),
  EXACT: ofValues(([one, other]) => toText(one) === toText(other)),
  REPT: ofValues(([text, count]) =>
    toText(text).length * countOf(count) > MAX_CELL_CHARACTERS ? WRONG_TYPE : toText(text).repeat(countOf(count)),
  ),
  CHAR: ofValues(([code]) => {
    if (countOf(code, 1) > 127) throw new Unknown(); // By the reader's code page.
    return String.fromCharCode(countOf(code, 1));
  }),
  FIND: finding((text) => text),
  SEARCH: ofValues((values, setting) => {
    if (hasWildcards(toText(values[0]))) throw new Unknown();
    return single(search.run(values, setting));
  }),
  CONCATENATE: ofValues((values) => values.map(toText).join('')),
  CONCAT: ofRanges((args) => textsIn(args).join('')),
  TEXTJOIN: ofRanges(([separator, skips, ...args]) => {
    const skipsEmpty = skips === undefined || toBoolean(single(skips));
    if (!skipsEmpty && args.some((arg) => arg instanceof Grid && arg.values.length < arg.size)) throw new Unknown();
    return textsIn(args)
      .filter((text) => text !== '' || !skipsEmpty)
      .join(toText(single(separator)));
  }),
};
