import { encodeCellText } from '../xml/escapes.js';
import { formatReference, shiftReference } from './references.js';
import { type Qualifier, type Token, tokenize } from './tokens.js';

/** Spells a formula anew, token by token. Where `respell` gives undefined for a token, so does this. */
export function rewriteFormula(formula: string, respell: (token: Token) => string | undefined): string | undefined {
  let rewritten = '';
  for (const token of tokenize(formula)) {
    const text = respell(token);
    if (text === undefined) return undefined;
    rewritten += text;
  }
  return rewritten;
}

export function shiftToken(token: Token, rows: number, columns: number): Token {
  if (token.kind !== 'reference') return token;
  const reference = shiftReference(token.reference, rows, columns);
  return { ...token, reference, text: (token.qualifier?.text ?? '') + formatReference(reference) };
}

/** The formula as it reads when it is copied by so many rows and columns. */
export const shiftFormula = (formula: string, rows: number, columns: number): string =>
  tokenize(formula)
    .map((token) => shiftToken(token, rows, columns).text)
    .join('');

/** Excel takes a workbook with a longer formula for damaged. */
export const MAX_FORMULA_CHARACTERS = 8192;

/** A sheet's name with its `!`. Quotes never harm, and Excel needs them in more names than one would think. */
export const sheetQualifier = (sheet: string): string => `'${encodeCellText(sheet).replaceAll("'", "''")}'!`;

const PLAIN_WORD = /^[\p{L}_][\p{L}\d_]*$/u;
/** Such as `C3栋`, `R2D2` and `RC`. */
const STARTS_AS_A_VALUE = /^(?:[A-Z]{1,3}\d|(?:RC?|C|TRUE|FALSE)$)/i;

/** Whether a source's formula names its sheet in a way that Excel is sure to read. Not every program quotes as it must. */
export const isWellQuoted = ({ text, sheet }: Qualifier): boolean =>
  text.startsWith("'") || sheet === '' || (PLAIN_WORD.test(sheet) && !STARTS_AS_A_VALUE.test(sheet));
