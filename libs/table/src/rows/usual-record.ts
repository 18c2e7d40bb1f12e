import { isBlank } from '#workbook';
import type { ColumnFacts, Table } from '../table.js';
import { isSentence, labelIn, startsNote } from '../wording.js';
import type { Entry, Line } from './line.js';
import { Kind } from './row-shape.js';

/** So many records of one pattern make it familiar. */
const FAMILIAR = 30;
const FEW = 3;
const MOST_PATTERNS = 10_000;
const MOST_VALUES = 1_000;

/** `E-0042` and `X-17` have one form, and so have `Ann Lee` and `Bo Kim`. */
export const formOf = (text: string): string =>
  text
    .replace(/\p{sc=Han}+/gu, '\0')
    .replace(/[\p{L}\p{M}]+/gu, 'a')
    .replace(/\d+/g, '9');

class UsualColumn {
  filled = 0;
  readonly kinds = [0, 0, 0, 0, 0];
  readonly values = new Set<string>();
  readonly forms = new Set<string>();
  longest = 0;
  hasProse = false;

  learn({ kind, text }: Entry): void {
    this.filled++;
    this.kinds[kind]++;
    if (kind !== Kind.Word || this.values.size >= MOST_VALUES || this.values.has(text)) return;
    this.values.add(text);
    this.forms.add(formOf(text));
    this.longest = Math.max(this.longest, text.length);
    this.hasProse ||= isProse(text);
  }
}

const isProse = (text: string): boolean => labelIn(text) !== undefined || startsNote(text) || isSentence(text);

/** How many cells a record seems to have: one for each title, unless the first rows have fewer. */
export function expectedCells({ columns, left, right, sample, firstRow }: Table): number {
  const own = columns.filter(({ column }) => left <= column && column <= right);
  const counts = sample
    .filter(({ number }) => number >= firstRow)
    .map(({ cells }) => cells.slice(left - 1, right).filter((cell) => !isBlank(cell)).length)
    .sort((one, other) => other - one);
  return Math.min(own.filter(({ title }) => title).length || own.length, counts.at(counts.length >> 2) ?? Infinity);
}

/** What this table's records are like, learned from those that were read so far. */
export class UsualRecord {
  private count = 0;
  private cells = 0;
  private readonly patterns = new Map<number, number>();
  private readonly columns = new Map<number, UsualColumn>();

  constructor(private readonly expected: number) {}

  get isUnknown(): boolean {
    return this.count === 0;
  }

  get isLittleKnown(): boolean {
    return this.count < FEW;
  }

  get isWellKnown(): boolean {
    return this.count >= MOST_VALUES;
  }

  /** How many cells a record has, on average. */
  get filled(): number {
    return this.isUnknown ? this.expected : this.cells / this.count;
  }

  learn({ pattern, entries }: Line): void {
    this.count++;
    this.cells += entries.length;
    if (this.patterns.size < MOST_PATTERNS) this.patterns.set(pattern, (this.patterns.get(pattern) ?? 0) + 1);
    for (const entry of entries) {
      if (!this.columns.has(entry.column)) this.columns.set(entry.column, new UsualColumn());
      this.columns.get(entry.column)?.learn(entry);
    }
  }

  has(pattern: number): boolean {
    return this.patterns.has(pattern);
  }

  isFamiliar(pattern: number): boolean {
    return (this.patterns.get(pattern) ?? 0) >= FAMILIAR;
  }

  kindOf(column: number): ColumnFacts['kind'] {
    const kinds = this.columns.get(column)?.kinds;
    if (!kinds) return 'empty';
    const most = kinds.indexOf(Math.max(...kinds));
    return most === Kind.Figure ? 'figure' : most === Kind.Date ? 'date' : 'word';
  }

  /** No record has anything to the left of it. */
  isFirst(column: number): boolean {
    return [...this.columns.keys()].every((other) => other >= column);
  }

  /** It lacks a column that nearly every record fills. */
  isShort({ entries }: Line): boolean {
    if (this.isUnknown) return entries.length < this.expected;
    const own = new Set(entries.map(({ column }) => column));
    return [...this.columns].some(([column, { filled }]) => filled >= 0.9 * this.count && !own.has(column));
  }

  /** No record has such a thing in that column: a word among amounts, say. */
  misfits({ column, kind }: Entry): boolean {
    return this.columns.get(column)?.kinds[kind] === 0;
  }

  /** Half its cells or more hold what no record has in their columns. */
  isForeign({ entries }: Line): boolean {
    return 2 * entries.filter((entry) => this.misfits(entry)).length >= entries.length;
  }

  /** It begins with a label or a sentence. With an empty cell before it and a figure after it, that may be a record's text. */
  isLabelled({ entries: [first], figures }: Line): boolean {
    return this.isProse(first) && (figures.length === 0 || this.isFirst(first.column) || /[:：]$/.test(first.text));
  }

  /** A record has this very word in that column, or with no column given, in any. */
  holds(text: string, column?: number): boolean {
    return [...this.columns].some(([at, { values }]) => (column ?? at) === at && values.has(text));
  }

  /** It is a code or an address of a form that records have in that column. */
  holdsCodeLike(text: string, column: number): boolean {
    return /[\d@]/.test(text) && !!this.columns.get(column)?.forms.has(formOf(text));
  }

  /** The column's words repeat, as regions do, and this is none of them. */
  isNewCategory({ column, text }: Entry): boolean {
    const found = this.columns.get(column);
    return !!found && found.values.size * 1.5 <= found.kinds[Kind.Word] && !found.values.has(text);
  }

  /** A label, a note or a sentence, in a column that has none. */
  isProse({ column, kind, text }: Entry): boolean {
    return kind === Kind.Word && isProse(text) && !this.columns.get(column)?.hasProse;
  }

  /** It is of another kind, form or length than what records have in its column. */
  isUnlike(entry: Entry): boolean {
    const found = this.columns.get(entry.column);
    if (!found || entry.kind !== Kind.Word || this.misfits(entry)) return this.misfits(entry);
    const holdsCodes = [...found.forms].every((form) => /[9@]/.test(form));
    const isNewForm = !found.forms.has(formOf(entry.text));
    const isLong = entry.text.length > (isNewForm ? 1.5 : 2) * found.longest + 2;
    return this.isProse(entry) || isLong || (holdsCodes && !/[\d@]/.test(entry.text));
  }
}
