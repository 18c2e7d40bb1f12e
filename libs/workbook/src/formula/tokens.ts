import { decodeCellText } from '../xml/escapes.js';
import { parseReference, type Reference } from './references.js';

/** What stands before the `!` of a reference or a name. */
export interface Qualifier {
  /** As written, with its `!`. */
  text: string;
  /** Without its quotes. */
  sheet: string;
  /** It names another workbook, or a run of sheets such as `Jan:Dec`. */
  foreign: boolean;
}

/** A piece of a formula. The `text` of all its tokens, joined, is the formula. */
export type Token = { text: string } & (
  | { kind: 'reference'; qualifier?: Qualifier; reference: Reference }
  /** A defined name, or a table's name with no brackets. */
  | { kind: 'name'; qualifier?: Qualifier; name: string }
  /** A structured reference. `table` is empty inside the table itself; `selector` has its outer brackets. */
  | { kind: 'table'; qualifier?: Qualifier; table: string; selector: string }
  /** `text` ends in the opening bracket. `name` is in capitals, without a prefix such as `_xlfn.`. */
  | { kind: 'function'; qualifier?: Qualifier; name: string }
  | { kind: 'string'; value: string }
  /** A reference whose cells were deleted keeps its sheet, as in `Data!#REF!`. */
  | { kind: 'error'; qualifier?: Qualifier }
  | { kind: 'number' | 'boolean' | 'space' }
  /** An operator, a bracket, a separator, or a character that has no meaning here. */
  | { kind: 'symbol' }
);

const NAME_CHARACTER = String.raw`[\p{L}\p{N}\p{M}_.\\?\u0080-\u{10FFFF}]`;
const CELL = String.raw`\$?[A-Za-z]{1,3}\$?\d+`;
const sticky = (source: string): RegExp => new RegExp(source, 'uy');

const STRING = /"(?:[^"]|"")*"/y;
const SPACE = /[ \t\r\n]+/y;
const ERROR_TOKEN = /#(?:REF!|N\/A|DIV\/0!|NAME\?|GETTING_DATA|[A-Z]+!)/iy;
const QUALIFIER = sticky(
  String.raw`'(?:[^']|'')+'!|(?:\[[^\]]+\])?(?:(?!${CELL}:)${NAME_CHARACTER}+:)?${NAME_CHARACTER}*!`,
);
const ENDS = String.raw`(?!${NAME_CHARACTER}|[(\[!])`;
const RANGE = sticky(String.raw`(?:${CELL}:${CELL}|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?\d+:\$?\d+)${ENDS}`);
const SINGLE = sticky(CELL + ENDS);
const NUMBER_TOKEN = /(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?/iy;
const NAME_TOKEN = sticky(`${NAME_CHARACTER}+`);
// Inside the brackets an apostrophe escapes the next character.
const SELECTOR = /\[(?:'.|[^[\]']|\[(?:'.|[^[\]'])*\])*\]/sy;
const SYMBOL = /<>|<=|>=|./suy;

function matchAt(pattern: RegExp, formula: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(formula)?.[0];
}

function qualifierOf(text: string): Qualifier {
  const sheet = text.startsWith("'") ? text.slice(1, -2).replaceAll("''", "'") : text.slice(0, -1);
  return { text, sheet: decodeCellText(sheet), foreign: /[[:]/.test(sheet) };
}

/** A reference, name, call or structured reference. */
function operandTokenAt(formula: string, start: number): Token | undefined {
  const prefix = matchAt(QUALIFIER, formula, start) ?? '';
  const qualifier = prefix ? qualifierOf(prefix) : undefined;
  const at = start + prefix.length;

  for (const pattern of [RANGE, SINGLE]) {
    const spelling = matchAt(pattern, formula, at);
    const reference = spelling && parseReference(spelling);
    if (reference) return { kind: 'reference', text: prefix + spelling, qualifier, reference };
  }
  const error = matchAt(ERROR_TOKEN, formula, at);
  if (error) return { kind: 'error', text: prefix + error, qualifier };
  const number = qualifier ? undefined : matchAt(NUMBER_TOKEN, formula, at);
  if (number) return { kind: 'number', text: number };

  const name = matchAt(NAME_TOKEN, formula, at) ?? '';
  const selector = matchAt(SELECTOR, formula, at + name.length);
  if (selector) return { kind: 'table', text: prefix + name + selector, qualifier, table: name, selector };
  if (!name) return undefined;
  if (formula[at + name.length] === '(') {
    const plain = name.toUpperCase().replace(/^(?:_XL[A-Z]+\.)+/, '');
    return { kind: 'function', text: `${prefix}${name}(`, qualifier, name: plain };
  }
  if (!qualifier && /^(?:TRUE|FALSE)$/i.test(name)) return { kind: 'boolean', text: name };
  return { kind: 'name', text: prefix + name, qualifier, name };
}

function tokenAt(formula: string, at: number): Token {
  const string = matchAt(STRING, formula, at);
  if (string) return { kind: 'string', text: string, value: string.slice(1, -1).replaceAll('""', '"') };
  const space = matchAt(SPACE, formula, at);
  if (space) return { kind: 'space', text: space };
  return operandTokenAt(formula, at) ?? { kind: 'symbol', text: matchAt(SYMBOL, formula, at) ?? formula[at] };
}

/** Cuts up a formula as a file stores it: in A1 style, in English, with no `=`. It never fails. */
export function tokenize(formula: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < formula.length; at += tokens[tokens.length - 1].text.length) tokens.push(tokenAt(formula, at));
  return tokens;
}
