import type { SheetFormulas } from '#split';
import { type Area, escapeText, formatArea, type RowScanner, type Token } from '#workbook';

export const hasFormula = ({ formulaStart, formulaEnd }: RowScanner, at: number): boolean =>
  formulaEnd[at] > formulaStart[at];

export const storedFormula = ({ bytes, formulaStart, formulaEnd }: RowScanner, at: number): string =>
  bytes.toString('utf8', formulaStart[at], formulaEnd[at]);

export interface Respelling {
  token: (token: Token) => string;
  /** For the cells that an array formula fills. */
  area: (area: Area) => Area;
}

const AS_IT_IS: Respelling = { token: ({ text }) => text, area: (area) => area };

/** A cell's `<f>` element, spelled out even if it is shared. Every formula of the sheet must pass through here, in order. */
export function spelledOut(scanner: RowScanner, at: number, formulas: SheetFormulas, respelling = AS_IT_IS): string {
  const shape = formulas.shapeAt(scanner, at);
  const fills = formulas.filledArea && formatArea(respelling.area(formulas.filledArea));
  if (!shape) return storedFormula(scanner, at).replace(/(?<= ref=")[^"]*/, (ref) => fills ?? ref);
  const formula = escapeText(shape.currentTokens().map(respelling.token).join(''));
  return `<f${fills ? ` t="array" ref="${fills}"` : ''}>${formula}</f>`;
}

/** All of a cell from after its row's number on, with another formula. */
export function cellRestWith(scanner: RowScanner, at: number, formula: string): string {
  const { bytes, refEnd, formulaStart, formulaEnd, cellEnd } = scanner;
  return (
    bytes.toString('utf8', refEnd[at], formulaStart[at]) + formula + bytes.toString('utf8', formulaEnd[at], cellEnd[at])
  );
}
