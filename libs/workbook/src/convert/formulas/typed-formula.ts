/** Formulas that a file holds as text: those of ods, of Excel 2003's XML and of web pages. */
import { functionNamed, type SheetFunction, takes } from './functions.js';
import { legalName } from './names.js';

/** How a format's formulas differ from an xlsx's. */
export interface Grammar {
  /** Sticky. */
  reference: RegExp;
  spell: (reference: RegExpExecArray) => string | undefined;
  /** Between arguments and between an array's columns; between its rows. */
  separators: [string, string];
  functionOf?: (name: string) => SheetFunction | undefined;
}

interface Bracket {
  close: string;
  called?: SheetFunction;
  /** The separators so far. */
  count: number;
}

const CONSTANT = /"(?:[^"]|"")*"|#(?:NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A)|(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?/iy;
const WORD = /([\p{L}_][\p{L}\p{N}\p{M}_.]*)(\s*\()?/uy;
const SYMBOL = /<>|<=|>=|[^]/y;
const BINARY = /^(?:[-+*/^&=<>:]|<>|<=|>=)$/;

/**
 * The formula as an xlsx spells it, or undefined if it has anything that an xlsx might not take. Excel offers to
 * repair a whole workbook for one such formula, so the order of its pieces is checked too.
 */
export function respelled(formula: string, grammar: Grammar): string | undefined {
  const open: Bracket[] = [];
  let [spelled, at, wantsValue] = ['', 0, true];
  const read = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(formula);
    if (match) at = pattern.lastIndex;
    return match;
  };

  const operand = (): string | undefined => {
    const isInArray = open.at(-1)?.close === '}';
    const reference = isInArray ? null : read(grammar.reference);
    const constant = reference ? null : read(CONSTANT);
    if (reference || constant) {
      wantsValue = false;
      return reference ? grammar.spell(reference) : constant?.[0];
    }
    const [, word, bracket] = read(WORD) ?? [];
    if (!word) return symbol();
    if (!bracket) {
      wantsValue = false;
      return /^(TRUE|FALSE)$/i.test(word) ? word.toUpperCase() : isInArray ? undefined : legalName(word);
    }
    const called = isInArray ? undefined : (grammar.functionOf ?? functionNamed)(word);
    open.push({ close: ')', called, count: 0 });
    return called && `${called.name}(`;
  };

  const symbol = (): string | undefined => {
    const sign = read(SYMBOL)?.[0] ?? '';
    const inner = open.at(-1);
    const isInArray = inner?.close === '}';
    /** An argument may be left out, but no operand. */
    const isWhole = !wantsValue || (inner?.called !== undefined && /[(,]$/.test(spelled));
    if (inner && sign === inner.close) {
      open.pop();
      const count = wantsValue && spelled.endsWith('(') ? 0 : inner.count + 1;
      wantsValue = false;
      return isWhole && (!inner.called || takes(inner.called, count)) ? sign : undefined;
    }
    const separator = grammar.separators.indexOf(sign);
    if (separator >= 0) {
      if (!inner || !isWhole || !(isInArray || (inner.called && separator === 0))) return undefined;
      inner.count++;
      wantsValue = true;
      return ',;'[separator];
    }
    if (isInArray) return wantsValue && sign === '-' ? sign : undefined;
    if (wantsValue) {
      if (sign === '(' || sign === '{') open.push({ close: sign === '(' ? ')' : '}', count: 0 });
      return '({+-'.includes(sign) ? sign : undefined;
    }
    wantsValue = sign !== '%';
    return sign === '%' || BINARY.test(sign) ? sign : undefined;
  };

  while (at < formula.length) {
    if (formula.charCodeAt(at) <= 32) {
      at++;
      continue;
    }
    const piece = wantsValue ? operand() : symbol();
    if (piece === undefined) return undefined;
    spelled += piece;
  }
  return wantsValue || open.length > 0 ? undefined : spelled;
}
