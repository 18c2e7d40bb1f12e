import { formatArea, LAST_ROW, selectorArea, sheetQualifier, type Token, tokenize } from '#workbook';
import type { NameIndex } from '../../source/defined-names.js';
import type { ReferenceToken } from '../formula-scope.js';

const DEEPEST_NAME = 8;

function tableReference(name: string, selector: string, names: NameIndex): Token[] | undefined {
  const table = names.table(name);
  const area = table && selectorArea(selector, table, table.area.top);
  return area && tokenize(sheetQualifier(table.sheet) + formatArea(area).replace(/[A-Z]+|\d+/g, '$$$&'));
}

/** A list's formula with its names, its tables and an `INDIRECT("…")` spelled out as the cells that they stand for. */
export function spellOut(tokens: Token[], sheet: string, names: NameIndex, depth = 0): Token[] {
  if (depth > DEEPEST_NAME) return tokens;
  const inner = (formula: Token[]): Token[] => spellOut(formula, sheet, names, depth + 1);
  const [first, second] = tokens;
  if (tokens.length === 3 && isCall(first, 'INDIRECT') && second.kind === 'string')
    return inner(tokenize(second.value));

  return tokens.flatMap((token) => {
    if (token.kind === 'table') return tableReference(token.table, token.selector, names) ?? token;
    if (token.kind !== 'name' || token.qualifier?.foreign) return token;
    const defined = names.find(token.name, token.qualifier?.sheet ?? sheet);
    if (!defined) return tableReference(token.name, '[]', names) ?? token;
    const meaning = inner(defined.tokens);
    return tokens.length === 1 || meaning.length === 1 ? meaning : [...tokenize('('), ...meaning, ...tokenize(')')];
  });
}

export const isCall = (token: Token, name: string): boolean => token.kind === 'function' && token.name === name;

/** The cells that a spelled-out list can show. From the cell where an `OFFSET` starts, that is the rest of its column. */
export function referencesIn(tokens: Token[]): ReferenceToken[] {
  return tokens.flatMap((token, at) => {
    if (token.kind !== 'reference' || token.qualifier?.foreign) return [];
    const isStart = at > 0 && isCall(tokens[at - 1], 'OFFSET');
    return isStart ? { ...token, reference: { ...token.reference, bottom: LAST_ROW } } : token;
  });
}
