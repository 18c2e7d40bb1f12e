import type { Token } from '#workbook';
import { isRound } from './numerals.js';

export const textsIn = (tokens: readonly Token[]): string[] =>
  tokens.flatMap((token) => (token.kind === 'string' ? token.value : []));

export const numbersIn = (tokens: readonly Token[]): string[] =>
  tokens.flatMap((token) => (token.kind === 'number' ? token.text : []));

/** What was typed into a cell's formula and may be somebody's: no round factor, and no code of a function. */
export function literalsIn(tokens: readonly Token[]): string {
  const isCode = (at: number): boolean => at > 0 && /SUBTOTAL\($/i.test(tokens[at - 1].text);
  const numbers = numbersIn(tokens.filter((_, at) => !isCode(at))).filter((number) => !isRound(Number(number)));
  return [...textsIn(tokens), ...numbers].join('\n').trim();
}
