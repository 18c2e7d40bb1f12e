import type { Token } from '#workbook';
import { ErrorValue, operate, significant, toNumber, Unknown, type Value } from '../source/formulas/values.js';
import { FUNCTIONS, type Operand, single, SUBTOTALS } from './functions.js';
import { type Expression, parseFormula } from './parse.js';

/** SUBTOTAL passes over other subtotals, and from 101 on over hidden rows too. */
export type Skipping = 'nothing' | 'subtotals' | 'subtotals and hidden rows';

/** Gives the cells behind a reference, a name or a structured reference. It may throw `Unknown`. */
export type CellReader = (token: Token, skipping: Skipping) => Value[];

interface Scope {
  read: CellReader;
  /** Operators work cell by cell here. Elsewhere a range would stand for one of its cells. */
  overRanges: boolean;
  skipping: Skipping;
}

function operandOf(token: Token, { read, skipping }: Scope): Operand {
  if (token.kind === 'number') return Number(token.text);
  if (token.kind === 'string') return token.value;
  if (token.kind === 'boolean') return token.text.toUpperCase() === 'TRUE';
  if (token.kind === 'error') throw new Unknown();
  return read(token, skipping);
}

function binary(operator: string, left: Operand, right: Operand, scope: Scope): Operand {
  const lists = [left, right].filter((side) => Array.isArray(side) && side.length !== 1) as Value[][];
  if (!scope.overRanges || lists.length === 0) return operate(operator, single(left), single(right));
  if (lists.some((list) => list.length !== lists[0].length)) throw new Unknown();
  const pick = (side: Operand, at: number): Value => (Array.isArray(side) && side.length > 1 ? side[at] : single(side));
  return lists[0].map((_, at) => operate(operator, pick(left, at), pick(right, at)));
}

function call(name: string, args: Expression[], scope: Scope): Operand {
  const valueOf = (arg: Expression | undefined): Value => single(arg && operandAt(arg, scope));
  if (name === 'IF') {
    const chosen = args.at(toNumber(valueOf(args[0])) === 0 ? 2 : 1);
    return chosen ? operandAt(chosen, scope) : false;
  }
  if (name === 'IFERROR') {
    const value = caught(() => valueOf(args[0]));
    return value instanceof ErrorValue ? valueOf(args[1]) : value;
  }
  if (name === 'SUBTOTAL') {
    const code = toNumber(valueOf(args[0]));
    const skipping = code > 100 ? 'subtotals and hidden rows' : 'subtotals';
    return call(SUBTOTALS[code % 100] ?? '', args.slice(1), { ...scope, skipping });
  }
  const calculate = FUNCTIONS[name];
  if (!calculate) throw new Unknown();
  const inner = name === 'SUMPRODUCT' ? { ...scope, overRanges: true } : scope;
  return calculate(args.map((arg) => operandAt(arg, inner)));
}

function operandAt(expression: Expression, scope: Scope): Operand {
  if (expression.kind === 'operand') return operandOf(expression.token, scope);
  if (expression.kind === 'call') return call(expression.name, expression.args, scope);
  return binary(expression.operator, operandAt(expression.left, scope), operandAt(expression.right, scope), scope);
}

function caught(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof ErrorValue) return error;
    throw error;
  }
}

/** A formula's result, or undefined if it takes more than this small evaluator knows. */
export function evaluate(tokens: readonly Token[], read: CellReader, isArray = false): Value | undefined {
  try {
    const scope: Scope = { read, overRanges: isArray, skipping: 'nothing' };
    const value = caught(() => single(operandAt(parseFormula(tokens), scope))) ?? 0;
    if (typeof value !== 'number') return value;
    return Number.isFinite(value) ? significant(value) : undefined;
  } catch (error) {
    if (error instanceof Unknown) return undefined;
    throw error;
  }
}
