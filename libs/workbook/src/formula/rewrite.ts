import { formatReference, parseReference, shiftReference } from './references.js';
import { type Token, tokenize } from './tokens.js';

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

/** A sheet's name with its `!`, quoted where a formula needs that. */
export function sheetQualifier(sheet: string): string {
  const bare = /^[\p{L}_][\p{L}\d_.]*$/u.test(sheet) && !parseReference(sheet) && !/^(?:R\d*)?(?:C\d*)?$/i.test(sheet);
  return bare ? `${sheet}!` : `'${sheet.replaceAll("'", "''")}'!`;
}
