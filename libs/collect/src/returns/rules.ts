/** A sheet's validations, as they were sent. Those in a returned file count for nothing. */
import { RULE_WORDS, text, type Text } from '#contract';
import {
  type Area,
  type Cell,
  cellArea,
  child,
  decodeCellText,
  descendants,
  encloses,
  keyOf,
  numberFormatOf,
  parseRanges,
  plainNumber,
  shiftToken,
  shownText,
  showNumber,
  textOf,
  type Token,
  tokenize,
} from '#workbook';
import type { SheetOutline } from '../sheet-outline.js';
import type { HeldBook, Place } from './held-book.js';

const ENTRIES_NAMED = 50;
const DEFAULT_OPERATOR = 'between';
const PATTERNS: Partial<Record<string, string>> = { date: 'yyyy-mm-dd', time: 'h:mm' };

const TESTS: Partial<Record<string, (value: number, low: number, high: number) => boolean>> = {
  between: (value, low, high) => low <= value && value <= high,
  notBetween: (value, low, high) => value < low || high < value,
  equal: (value, limit) => value === limit,
  notEqual: (value, limit) => value !== limit,
  greaterThan: (value, limit) => value > limit,
  lessThan: (value, limit) => value < limit,
  greaterThanOrEqual: (value, limit) => value >= limit,
  lessThanOrEqual: (value, limit) => value <= limit,
};

export interface Rule {
  type: string;
  operator: string;
  /** It only warns, and lets the value in. */
  isLenient: boolean;
  /** What its author wrote for a wrong entry. */
  words: string;
  areas: Area[];
  /** As they read in the first area's first cell. */
  formulas: Token[][];
}

/** A list accepts any letter case, and then gives its own entry. */
export type Ruling = { taken: Cell } | { fault: Text } | 'unchecked';

export const wantsNumber = (rule: Rule | undefined): boolean => /^(whole|decimal|date|time)$/.test(rule?.type ?? '');

const spellingOf = (cell: Cell): string => keyOf(String(cell.value)).toLowerCase();

export class Rules {
  private readonly byColumn = new Map<number, { rule: Rule; area: Area }[]>();
  private readonly lists = new Map<string, Map<string, Cell> | undefined>();

  constructor(
    { xml }: SheetOutline,
    asked: readonly number[],
    private readonly book: HeldBook,
  ) {
    const rules = descendants(xml, 'dataValidation').map((found): Rule => {
      const { type = 'none', operator = DEFAULT_OPERATOR, errorStyle = 'stop', error = '', sqref } = found.attributes;
      const formulas = ['formula1', 'formula2'].map((name) => tokenize(textOf(child(found, name)).trim()));
      const areas = parseRanges(sqref ?? textOf(child(found, 'sqref')));
      return { type, operator, isLenient: errorStyle !== 'stop', words: decodeCellText(error), areas, formulas };
    });
    const placed = rules.flatMap((rule) => (rule.type === 'none' ? [] : rule.areas.map((area) => ({ rule, area }))));
    for (const column of asked)
      this.byColumn.set(
        column,
        placed.filter(({ area }) => area.left <= column && column <= area.right),
      );
  }

  at(row: number, column: number): Rule | undefined {
    return this.byColumn.get(column)?.find(({ area }) => encloses(area, cellArea(row, column)))?.rule;
  }

  /** The book must hold the answer by now, since a rule may read its own cell. */
  judge(rule: Rule, cell: Cell, place: Place): Ruling {
    const [{ top, left }] = rule.areas;
    const formulas = rule.formulas.map((tokens) =>
      tokens.map((token) => shiftToken(token, place.row - top, place.column - left)),
    );
    const value = shownText(cell);
    if (rule.type === 'list') {
      const entries = this.entriesOf(formulas[0], place);
      if (!entries) return 'unchecked';
      const entry = entries.get(spellingOf(cell)) ?? entries.get(keyOf(value).toLowerCase());
      if (entry) return { taken: cell.type === 'text' ? entry : cell };
      const named = [...new Set(entries.values())].slice(0, ENTRIES_NAMED).map(shownText);
      return { fault: text('answer_not_listed', { value, entries: named }) };
    }
    if (rule.type !== 'custom') return this.judgeBounds(rule, formulas, cell, place);
    const result = this.book.resultOf(formulas[0], place);
    if (result === undefined) return 'unchecked';
    if (result === true || (typeof result === 'number' && result !== 0)) return { taken: cell };
    const spelled = rule.words || `=${formulas[0].map((token) => token.text).join('')}`;
    return { fault: text('answer_breaks_rule', { value, rule: spelled }) };
  }

  private judgeBounds({ type, operator }: Rule, formulas: Token[][], cell: Cell, place: Place): Ruling {
    const limits = formulas.slice(0, /between/i.test(operator) ? 2 : 1).map((each) => this.book.resultOf(each, place));
    const [test, what] = [TESTS[operator], RULE_WORDS[type]];
    if (!test || !what || !limits.every((limit) => typeof limit === 'number')) return 'unchecked';
    const measure = type === 'textLength' ? String(cell.value).length : this.book.valueOf(cell);
    const isOfType = typeof measure === 'number' && (type !== 'whole' || Number.isInteger(measure));
    if (isOfType && test(measure, limits[0], limits[1])) return { taken: cell };
    const pattern = PATTERNS[type];
    const shift = type === 'date' ? this.book.dateShift : 0;
    const shown = limits.map((limit) =>
      pattern ? showNumber(limit + shift, numberFormatOf(pattern)) : plainNumber(limit),
    );
    return {
      fault: text('answer_out_of_bounds', { value: shownText(cell), what, sign: RULE_WORDS[operator], limits: shown }),
    };
  }

  /** By their spellings in lower case. */
  private entriesOf(tokens: Token[], place: Place): Map<string, Cell> | undefined {
    // A list that depends on another cell names its entries through INDIRECT.
    const isIndirect = tokens.at(0)?.kind === 'function' && /^INDIRECT\($/i.test(tokens[0].text);
    const address = isIndirect ? this.book.resultOf(tokens.slice(1, -1), place) : undefined;
    const source = typeof address === 'string' ? tokenize(address) : tokens;
    if (source.length !== 1) return undefined;
    const [token] = source;
    if (!this.lists.has(token.text)) {
      const cells =
        token.kind === 'string'
          ? token.value.split(',').map((entry): Cell => ({ type: 'text', value: entry.trim() }))
          : this.book.cellsAt(token, place);
      const spelled = cells?.flatMap((cell) => [
        [keyOf(shownText(cell)).toLowerCase(), cell] as const,
        [spellingOf(cell), cell] as const,
      ]);
      this.lists.set(token.text, spelled && new Map(spelled));
    }
    return this.lists.get(token.text);
  }
}
