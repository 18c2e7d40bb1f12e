/** The formulas of xls and xlsb files: tokens in reverse Polish order ([MS-XLS] 2.5.198, [MS-XLSB] 2.5.98). */
import { JobError } from '#contract';
import type { CellRef } from '../../cells/references.js';
import { columnLetters, LAST_COLUMN, LAST_ROW } from '../../formula/references.js';
import { MAX_FORMULA_CHARACTERS } from '../../formula/rewrite.js';
import { functionNamed, functionNumbered, type SheetFunction, takes } from '../formulas/functions.js';
import { LOST_FORMULA } from '../target/content.js';
import { ERROR_TEXTS } from './codes.js';
import { Cursor, hasBit } from './cursor.js';

export interface ParsedFormula {
  tokens: Buffer;
  /** What follows the tokens, such as the values of arrays. */
  extra: Buffer;
}

/** A defined name as a formula spells it, and the name as it is stored, which may be a function's. */
export interface NameUse {
  spelled?: string;
  stored: string;
}

/** What the numbers in a workbook's formulas stand for. Each gives undefined for what an xlsx will not have. */
export interface FormulaLinks {
  /** 5 for Excel 95, 8 for later xls files, and 12 for xlsb. */
  version: number;
  qualifierOf: (link: number) => string | undefined;
  nameOf: (index: number, link: number | undefined, sheet: string | undefined) => NameUse | undefined;
  /** The text of Excel 95, which is in the workbook's code page. */
  decode?: (bytes: Buffer) => string;
  tableRangeOf?: (token: Cursor, row: number) => string | undefined;
}

export interface FormulaPlace extends CellRef {
  sheet: string | undefined;
  /** The references of a shared formula and of a name count from the cell that uses it. */
  kind: 'cell' | 'shared' | 'name';
}

/** `rank` is how tightly its outermost operator binds. */
interface Operand {
  text: string;
  rank: number;
  stored?: string;
}

const RANK = { union: 0, compare: 1, join: 2, add: 3, multiply: 4, power: 5, percent: 6, sign: 7, range: 8, atom: 9 };
const FIRST_OPERATOR = 0x03;
const OPERATORS: [sign: string, rank: number][] = [
  ['+', RANK.add],
  ['-', RANK.add],
  ['*', RANK.multiply],
  ['/', RANK.multiply],
  ['^', RANK.power],
  ['&', RANK.join],
  ...['<', '<=', '=', '>=', '>', '<>'].map((sign): [string, number] => [sign, RANK.compare]),
  [' ', RANK.range],
  [',', RANK.union],
  [':', RANK.range],
];

/** From 0x20 on, each has two more numbers, which say whether a value or an array is wanted. */
const PTG = {
  shared: 0x01,
  plus: 0x12,
  minus: 0x13,
  percent: 0x14,
  brackets: 0x15,
  missing: 0x16,
  text: 0x17,
  extended: 0x18,
  attribute: 0x19,
  error: 0x1c,
  boolean: 0x1d,
  integer: 0x1e,
  number: 0x1f,
  array: 0x20,
  call: 0x21,
  countedCall: 0x22,
  name: 0x23,
  cell: 0x24,
  area: 0x25,
  knownAreas: 0x26,
  failedAreas: 0x27,
  unknownAreas: 0x28,
  computedAreas: 0x29,
  deletedCell: 0x2a,
  deletedArea: 0x2b,
  nearCell: 0x2c,
  nearArea: 0x2d,
  linkedName: 0x39,
  linkedCell: 0x3a,
  linkedArea: 0x3b,
  deletedLinkedCell: 0x3c,
  deletedLinkedArea: 0x3d,
};
const TABLE_RANGE = 0x19;
/** Its first argument is its name. */
const NAMED_FUNCTION = 255;

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const bound = ({ text, rank }: Operand, least: number): string => (rank < least ? `(${text})` : text);
const numberText = (value: number): string | undefined =>
  Number.isFinite(value) ? String(value).toUpperCase() : undefined;

/** Spells one formula. Each step gives undefined where an xlsx cannot say the same. */
class Speller {
  private readonly stack: Operand[] = [];
  private readonly tokens: Cursor;
  private readonly extra: Cursor;
  private readonly isXlsb: boolean;

  constructor(
    formula: ParsedFormula,
    private readonly links: FormulaLinks,
    private readonly place: FormulaPlace,
  ) {
    this.tokens = new Cursor(formula.tokens, 'formula');
    this.extra = new Cursor(formula.extra, 'formula');
    this.isXlsb = links.version === 12;
  }

  spell(): string | undefined {
    while (this.tokens.left > 0) {
      const code = this.tokens.u8();
      const ptg = code < PTG.array ? code : PTG.array | (code & 0x1f);
      if (code >= 0x80) return undefined;
      if (this.skips(ptg)) continue;
      const operand = this.operation(ptg) ?? this.operand(ptg);
      if (!operand || operand.text.length > MAX_FORMULA_CHARACTERS) return undefined;
      this.stack.push(operand);
    }
    const [result] = this.stack;
    if (this.stack.length !== 1 || result.stored === result.text) return undefined;
    return bound(result, this.place.kind === 'name' ? RANK.union : RANK.compare);
  }

  /** Tokens that only quicken the calculation, or stand for spaces. */
  private skips(ptg: number): boolean {
    const { tokens, extra } = this;
    if (ptg >= PTG.knownAreas && ptg <= PTG.computedAreas) {
      tokens.skip(ptg === PTG.computedAreas ? 2 : 6);
      if (ptg !== PTG.knownAreas) return true;
      extra.skip(this.isXlsb ? 16 * extra.u32() : (this.links.version === 8 ? 8 : 6) * extra.u16());
      return true;
    }
    const isSum = hasBit(tokens.bytes[tokens.at], 4);
    if (ptg !== PTG.attribute || isSum) return false;
    const [kind, count] = [tokens.u8(), tokens.u16()];
    if (hasBit(kind, 2)) tokens.skip(2 * (count + 1));
    return true;
  }

  /** The last operands, unless one is a name that only a call may use. */
  private pop(count: number): Operand[] | undefined {
    if (count > this.stack.length) return undefined;
    const operands = this.stack.splice(this.stack.length - count);
    return operands.some(({ text, stored }) => text === stored) ? undefined : operands;
  }

  private operation(ptg: number): Operand | undefined {
    if (ptg < FIRST_OPERATOR || ptg > PTG.brackets) return undefined;
    const operands = this.pop(ptg < PTG.plus ? 2 : 1);
    if (!operands || operands.some(({ text }) => text === '')) return undefined;
    const [first, second] = operands;
    if (ptg === PTG.brackets) return { text: `(${first.text})`, rank: RANK.atom };
    if (ptg === PTG.percent) return { text: `${bound(first, RANK.percent)}%`, rank: RANK.percent };
    if (ptg >= PTG.plus) return { text: '+-'[ptg - PTG.plus] + bound(first, RANK.sign), rank: RANK.sign };
    const [sign, rank] = OPERATORS[ptg - FIRST_OPERATOR];
    return { text: bound(first, rank) + sign + bound(second, rank === RANK.union ? rank : rank + 1), rank };
  }

  private operand(ptg: number): Operand | undefined {
    if (ptg === PTG.name || ptg === PTG.linkedName) return this.name(ptg);
    const text = this.constant(ptg) ?? this.reference(ptg) ?? this.call(ptg);
    return text === undefined ? undefined : { text, rank: RANK.atom };
  }

  private name(ptg: number): Operand | undefined {
    if (this.links.version < 8) return undefined;
    const link = ptg === PTG.linkedName ? this.tokens.u16() : undefined;
    const use = this.links.nameOf(this.tokens.u32(), link, this.place.sheet);
    if (!use) return undefined;
    return use.spelled
      ? { text: use.spelled, rank: RANK.atom }
      : { text: use.stored, stored: use.stored, rank: RANK.atom };
  }

  private constant(ptg: number): string | undefined {
    const { tokens } = this;
    if (ptg === PTG.missing) return '';
    if (ptg === PTG.text) return this.text(tokens, this.isXlsb ? tokens.u16() : tokens.u8());
    if (ptg === PTG.error) return ERROR_TEXTS.get(tokens.u8());
    if (ptg === PTG.boolean) return tokens.u8() ? 'TRUE' : 'FALSE';
    if (ptg === PTG.integer) return String(tokens.u16());
    if (ptg === PTG.number) return numberText(tokens.f64());
    return ptg === PTG.array && this.links.version >= 8 ? this.array() : undefined;
  }

  private text(from: Cursor, length: number): string {
    const { decode } = this.links;
    return quoted(decode ? decode(from.take(length)) : from.characters(length, this.isXlsb || hasBit(from.u8(), 0)));
  }

  private array(): string | undefined {
    const { extra, isXlsb } = this;
    this.tokens.skip(isXlsb ? 14 : 7);
    const sizes = isXlsb ? [extra.u32(), extra.u32()] : [extra.u8() + 1, extra.u16() + 1].reverse();
    const [rows, columns] = sizes;
    let text = '';
    for (let at = 0; at < rows * columns; at++) {
      const value = this.arrayValue();
      if (value === undefined || text.length > MAX_FORMULA_CHARACTERS) return undefined;
      text += (at === 0 ? '' : at % columns === 0 ? ';' : ',') + value;
    }
    return text ? `{${text}}` : undefined;
  }

  private arrayValue(): string | undefined {
    const { extra, isXlsb } = this;
    const type = (isXlsb ? [0, 1, 2, 4] : [1, 2, 4, 16]).indexOf(extra.u8());
    if (type === 0) return numberText(extra.f64());
    if (type === 1) return this.text(extra, extra.u16());
    if (type === 2) return extra.take(isXlsb ? 1 : 8)[0] ? 'TRUE' : 'FALSE';
    return type === 3 ? ERROR_TEXTS.get(extra.take(isXlsb ? 4 : 8)[0]) : undefined;
  }

  private reference(ptg: number): string | undefined {
    const { tokens, links, place } = this;
    if (ptg === PTG.extended)
      return tokens.u8() === TABLE_RANGE && place.kind !== 'name' ? links.tableRangeOf?.(tokens, place.row) : undefined;
    if (ptg === PTG.cell || ptg === PTG.area) return this.range(ptg === PTG.area, place.kind === 'name');
    if (ptg === PTG.nearCell || ptg === PTG.nearArea) return this.range(ptg === PTG.nearArea, true);
    if (ptg === PTG.deletedCell || ptg === PTG.deletedArea) return this.deleted(ptg === PTG.deletedArea);
    if (ptg < PTG.linkedCell || ptg > PTG.deletedLinkedArea || links.version < 8) return undefined;
    const qualifier = links.qualifierOf(tokens.u16());
    if (ptg >= PTG.deletedLinkedCell) return this.deleted(ptg === PTG.deletedLinkedArea);
    const range = this.range(ptg === PTG.linkedArea, place.kind !== 'cell');
    return qualifier && range && qualifier + range;
  }

  private deleted(isArea: boolean): string {
    this.range(isArea, false);
    return '#REF!';
  }

  /** `isNear`: an edge without `$` is given as a distance from the formula's cell. */
  private range(isArea: boolean, isNear: boolean): string | undefined {
    const { tokens, isXlsb, place } = this;
    const isOld = this.links.version < 8;
    const [rowCount, columnCount] = isXlsb ? [LAST_ROW, LAST_COLUMN] : [isOld ? 2 ** 14 : 2 ** 16, 2 ** 8];
    const corners = isArea ? [0, 1] : [0];
    const rows = corners.map(() => (isXlsb ? tokens.u32() : tokens.u16()));
    const columns = corners.map(() => (isOld ? tokens.u8() : tokens.u16()));
    const flags = isOld ? rows : columns;

    const edge = (stored: number, count: number, isFree: boolean, from: number, last: number): number => {
      const at = stored % count;
      if (!isFree || !isNear) return at + 1;
      // A name's cell is A1 in both formats, so what lies before it wraps at the edge of the larger sheet.
      return place.kind === 'name'
        ? ((at < count / 2 ? at : at - count + last) % last) + 1
        : ((at + from - 1) % count) + 1;
    };
    const rowAt = corners.map((at) => edge(rows[at], rowCount, hasBit(flags[at], 15), place.row, LAST_ROW));
    const columnAt = corners.map((at) =>
      edge(columns[at], columnCount, hasBit(flags[at], 14), place.column, LAST_COLUMN),
    );
    const isColumns = rowAt[0] === 1 && rowAt[1] === rowCount;
    const isRows = !isColumns && columnAt[0] === 1 && columnAt[1] === columnCount;
    return corners
      .map(
        (at) =>
          (isRows ? '' : (hasBit(flags[at], 14) ? '' : '$') + columnLetters(columnAt[at])) +
          (isColumns ? '' : (hasBit(flags[at], 15) ? '' : '$') + String(rowAt[at])),
      )
      .join(':');
  }

  private call(ptg: number): string | undefined {
    const { tokens } = this;
    if (ptg === PTG.attribute) {
      tokens.skip(3);
      return this.called(functionNamed('SUM'), 1);
    }
    if (ptg === PTG.call) {
      const called = functionNumbered(tokens.u16());
      return called && this.called(called, called.least);
    }
    if (ptg !== PTG.countedCall) return undefined;
    const [count, number] = [this.isXlsb ? tokens.u8() : tokens.u8() & 0x7f, tokens.u16()];
    if (number !== NAMED_FUNCTION) return this.called(functionNumbered(number), count);
    if (count < 1 || count > this.stack.length) return undefined;
    const [{ stored = '' }] = this.stack.splice(this.stack.length - count, 1);
    return this.called(functionNamed(stored), count - 1);
  }

  private called(called: SheetFunction | undefined, count: number): string | undefined {
    const operands = called && takes(called, count) ? this.pop(count) : undefined;
    return called && operands && `${called.name}(${operands.map((operand) => bound(operand, RANK.compare)).join(',')})`;
  }
}

/** The formula as an xlsx spells it, or `LOST_FORMULA`. */
export function spellFormula(formula: ParsedFormula, links: FormulaLinks, place: FormulaPlace): string {
  try {
    return new Speller(formula, links, place).spell() ?? LOST_FORMULA;
  } catch (error) {
    // A formula that ends too soon has still left its result.
    if (error instanceof JobError) return LOST_FORMULA;
    throw error;
  }
}

/** Whether the cell only points to the first cell of a shared or an array formula. */
export const isPointer = ({ tokens }: ParsedFormula): boolean => tokens[0] === PTG.shared && tokens.length === 5;
