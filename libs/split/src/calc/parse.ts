import type { Token } from '#workbook';
import { Unknown } from '../source/formulas/values.js';

export type Expression =
  | { kind: 'operand'; token: Token }
  /** An argument that was left empty. */
  | { kind: 'omitted' }
  | { kind: 'array'; rows: Expression[][] }
  | { kind: 'call'; name: string; args: Expression[] }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression };

/** From the loosest to the tightest. A sign binds tighter still, so `-2^2` is 4, as in Excel. */
const OPERATORS = [['=', '<>', '<', '>', '<=', '>='], ['&'], ['+', '-'], ['*', '/'], ['^']];
const DEEPEST = 64;

const constant = (value: number): Expression => ({ kind: 'operand', token: { kind: 'number', text: String(value) } });

export function parseFormula(formula: readonly Token[]): Expression {
  const tokens = formula.filter((token) => token.kind !== 'space');
  let at = 0;
  let depth = 0;

  function take(...symbols: string[]): string | undefined {
    const token = tokens.at(at);
    if (token?.kind !== 'symbol' || !symbols.includes(token.text)) return undefined;
    at++;
    return token.text;
  }

  function chain(level = 0): Expression {
    if (level === OPERATORS.length) return signed();
    let left = chain(level + 1);
    for (let operator; (operator = take(...OPERATORS[level]));) {
      left = { kind: 'binary', operator, left, right: chain(level + 1) };
    }
    return left;
  }

  function signed(): Expression {
    const signs: string[] = [];
    for (let sign; (sign = take('+', '-'));) signs.push(sign);
    let value = primary();
    while (take('%')) value = { kind: 'binary', operator: '/', left: value, right: constant(100) };
    for (const sign of signs)
      if (sign === '-') value = { kind: 'binary', operator: '-', left: constant(0), right: value };
    return value;
  }

  function argument(): Expression {
    const next = tokens.at(at);
    return next?.kind === 'symbol' && ',)'.includes(next.text) ? { kind: 'omitted' } : chain();
  }

  function bracketed(): Expression[] {
    if (take(')')) return [];
    if (++depth > DEEPEST) throw new Unknown();
    const items = [argument()];
    while (take(',')) items.push(argument());
    if (!take(')')) throw new Unknown();
    depth--;
    return items;
  }

  function array(): Expression {
    if (++depth > DEEPEST) throw new Unknown();
    const rows = [[signed()]];
    for (let separator; (separator = take(',', ';'));) {
      if (separator === ';') rows.push([]);
      rows[rows.length - 1].push(signed());
    }
    if (!take('}') || rows.some(({ length }) => length !== rows[0].length)) throw new Unknown();
    depth--;
    return { kind: 'array', rows };
  }

  function primary(): Expression {
    if (take('{')) return array();
    if (take('(')) {
      const items = bracketed();
      if (items.length !== 1) throw new Unknown();
      return items[0];
    }
    const token = tokens.at(at++);
    if (!token || token.kind === 'symbol') throw new Unknown();
    return token.kind === 'function'
      ? { kind: 'call', name: token.name, args: bracketed() }
      : { kind: 'operand', token };
  }

  const expression = chain();
  if (at < tokens.length) throw new Unknown();
  return expression;
}
