/** Works a formula out as a spreadsheet would. Where programs or locales may differ, it gives no result rather than a guess. */
import { MAX_CELL_CHARACTERS, type Token } from '#workbook';
import {
  compare,
  ErrorValue,
  NOT_AVAILABLE,
  operate,
  significant,
  toBoolean,
  Unknown,
  type Value,
  WRONG_TYPE,
} from '../source/formulas/values.js';
import { ARITHMETIC, isNotAvailable } from './functions/arithmetic.js';
import { CONDITIONAL } from './functions/conditions.js';
import { DATES } from './functions/dates.js';
import { LOOKUPS } from './functions/lookups.js';
import { type Setting, type SheetFunction, wholeNumber } from './functions/sheet-function.js';
import { STATISTICAL, SUBTOTALS } from './functions/statistics.js';
import { TEXTS } from './functions/texts.js';
import { caught, cellByCell, Grid, isMany, type Operand, single } from './grid.js';
import { type Expression, parseFormula } from './parse.js';

/** SUBTOTAL passes over other subtotals, and from 101 on over hidden rows too. */
export type Skipping = 'nothing' | 'subtotals' | 'subtotals and hidden rows';

/** The workbook as a formula sees it. Each of these may throw `Unknown`. */
export interface Surround extends Setting {
  /** The cells behind a reference, a name or a structured reference. */
  read: (token: Token, skipping: Skipping) => Grid;
  /** The formula of a name that is more than some cells. */
  meaningOf: (token: Token) => readonly Token[] | undefined;
  /** GETPIVOTDATA's result. `criteria` are fields and their items, by turns. */
  pivotFigure: (anchor: Token, figure: Value, criteria: Value[]) => Value;
}

interface Scope {
  surround: Surround;
  /** It is an array formula. */
  isArray: boolean;
  /** Operators work cell by cell here. Elsewhere a range would stand for one of its cells. */
  overRanges: boolean;
  skipping: Skipping;
  /** What LET has named. */
  named: ReadonlyMap<string, Operand>;
}

const FUNCTIONS = new Map(
  Object.entries({ ...ARITHMETIC, ...STATISTICAL, ...CONDITIONAL, ...LOOKUPS, ...DATES, ...TEXTS }),
);

function operandOf(token: Token, scope: Scope): Operand {
  if (token.kind === 'number') return Number(token.text);
  if (token.kind === 'string') return token.value;
  if (token.kind === 'boolean') return token.text.toUpperCase() === 'TRUE';
  if (token.kind === 'error') return new ErrorValue(token.text.slice(token.qualifier?.text.length).toUpperCase());
  if (scope.named.has(token.text.toLowerCase())) return scope.named.get(token.text.toLowerCase());
  const meaning = scope.surround.meaningOf(token);
  if (meaning) return operandAt(parseFormula(meaning), { ...scope, isArray: true, overRanges: true });
  return scope.surround.read(token, scope.skipping);
}

function apply({ takesRange, run }: SheetFunction, args: Operand[], { surround, overRanges }: Scope): Operand {
  const many = args.filter((arg, at) => !takesRange(at) && isMany(arg)) as Grid[];
  if (many.length === 0) return run(args, surround);
  if (!overRanges && many.some(({ corner }) => corner)) throw new Unknown();
  return cellByCell(
    args,
    (at) => !takesRange(at),
    (each) => withinLimit(run(each, surround)),
  );
}

/** An argument of a function that picks one, and works out no other. */
type Lazy = () => Operand;

const otherwise =
  (fails: (value: Value) => boolean) =>
  ([first, second]: Lazy[]): Operand => {
    const value = single(first());
    return fails(value) ? (second() ?? 0) : value;
  };

const PICKING = new Map<string, (args: Lazy[]) => Operand>(
  Object.entries({
    IF: (args: Lazy[]) => {
      const picked = args.at(toBoolean(single(args[0]())) ? 1 : 2);
      return picked ? (picked() ?? 0) : false;
    },
    IFERROR: otherwise((value) => value instanceof ErrorValue),
    IFNA: otherwise(isNotAvailable),
    IFS: (args: Lazy[]) => {
      for (let at = 0; at + 1 < args.length; at += 2) if (toBoolean(single(args[at]()))) return args[at + 1]();
      return NOT_AVAILABLE;
    },
    SWITCH: ([first, ...cases]: Lazy[]) => {
      const value = single(first());
      for (let at = 0; at + 1 < cases.length; at += 2)
        if (compare('=', value, single(cases[at]()))) return cases[at + 1]();
      return cases.length % 2 === 1 ? cases[cases.length - 1]() : NOT_AVAILABLE;
    },
    CHOOSE: ([nth, ...choices]: Lazy[]) => (choices[wholeNumber(nth()) - 1] ?? (() => WRONG_TYPE))(),
  }),
);

function pick(picking: (args: Lazy[]) => Operand, args: Expression[], scope: Scope): Operand {
  if (args.length < 2) throw new Unknown();
  const first = operandAt(args[0], scope);
  if (!isMany(first)) return picking(args.map((arg, at) => () => (at === 0 ? first : operandAt(arg, scope))));
  // Only in an array formula do these go cell by cell, even inside SUMPRODUCT.
  if (!scope.isArray) throw new Unknown();
  const all = [first, ...args.slice(1).map((arg) => operandAt(arg, scope))];
  return cellByCell(
    all,
    () => true,
    (each) => picking(each.map((operand) => () => operand)),
  );
}

function withNames(args: Expression[], scope: Scope): Operand {
  const named = new Map(scope.named);
  for (let at = 0; at + 2 < args.length; at += 2) {
    const name = args[at];
    if (name.kind !== 'operand') throw new Unknown();
    named.set(name.token.text.toLowerCase(), operandAt(args[at + 1], { ...scope, named }));
  }
  return operandAt(args[args.length - 1], { ...scope, named });
}

function call(name: string, args: Expression[], scope: Scope): Operand {
  const valueOf = (arg: Expression): Value => single(operandAt(arg, scope));
  const picking = PICKING.get(name);
  if (picking) return pick(picking, args, scope);
  if (name === 'LET' && args.length > 2) return withNames(args, scope);
  if (name === 'SUBTOTAL' && args.length > 1) {
    const code = wholeNumber(valueOf(args[0]));
    const skipping = code > 100 ? 'subtotals and hidden rows' : 'subtotals';
    return call(SUBTOTALS[code % 100] ?? '', args.slice(1), { ...scope, skipping });
  }
  if (name === 'GETPIVOTDATA' && args[1]?.kind === 'operand')
    return scope.surround.pivotFigure(args[1].token, valueOf(args[0]), args.slice(2).map(valueOf));

  const known = FUNCTIONS.get(name);
  if (!known || (args.length === 0 && !WITHOUT_ARGUMENTS.test(name))) throw new Unknown();
  const inArray = { ...scope, overRanges: true };
  const operands = args.map((arg, at) => operandAt(arg, known.takesArrays && known.takesRange(at) ? inArray : scope));
  return apply(known, operands, scope);
}

const WITHOUT_ARGUMENTS = /^(?:TRUE|FALSE|NA|NOW|TODAY|ROW|COLUMN)$/;

function withinLimit(operand: Operand): Operand {
  // As the root of a loss is. IF or TEXT would take it for a number.
  if (typeof operand === 'number' && !Number.isFinite(operand)) throw new Unknown();
  // A cell's text can be no longer, so one that doubles from formula to formula ends here.
  return typeof operand === 'string' && operand.length > MAX_CELL_CHARACTERS ? WRONG_TYPE : operand;
}

function operandAt(expression: Expression, scope: Scope): Operand {
  if (expression.kind === 'omitted') return undefined;
  if (expression.kind === 'operand') return operandOf(expression.token, scope);
  if (expression.kind === 'array') {
    const { rows } = expression;
    return new Grid(
      rows.flat().map((each) => single(operandAt(each, scope))),
      rows[0].length,
    );
  }
  if (expression.kind === 'call') return withinLimit(caught(() => call(expression.name, expression.args, scope)));
  const { operator, left, right } = expression;
  const run = ([one, other]: Operand[]): Operand => withinLimit(operate(operator, single(one), single(other)));
  return caught(() =>
    apply({ takesRange: () => false, run }, [operandAt(left, scope), operandAt(right, scope)], scope),
  );
}

/** A summary's formulas are worked out once for each part. */
const parsed = new WeakMap<readonly Token[], Expression>();

/** A formula's result, or undefined if it takes more than this evaluator knows. */
export function evaluate(tokens: readonly Token[], surround: Surround, isArray = false): Value | undefined {
  try {
    const expression = parsed.get(tokens) ?? parseFormula(tokens);
    parsed.set(tokens, expression);
    const scope: Scope = { surround, isArray, overRanges: isArray, skipping: 'nothing', named: new Map() };
    const value = single(operandAt(expression, scope)) ?? 0;
    if (typeof value !== 'number') return value;
    return Number.isFinite(value) ? significant(value) + 0 : undefined;
  } catch (error) {
    // A formula of thousands of terms may be deeper than the stack.
    if (error instanceof Unknown || error instanceof RangeError) return undefined;
    throw error;
  }
}
