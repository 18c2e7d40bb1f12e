import { keyOf, type Row, shownText } from '#workbook';
import type { Table } from '../table.js';
import type { Line } from './line.js';
import type { UsualRecord } from './usual-record.js';

const folded = (text: string): string => keyOf(text).replace(/\s+/g, ' ').toLowerCase();

/** Tells a header that comes again, and that of another table, from a record. */
export class Headings {
  /** As they are written. */
  readonly titles: ReadonlySet<string>;
  readonly hasNumbers: boolean;
  /** For each row of the header, its texts by column. */
  private readonly rows: Map<number, string>[];

  private readonly numbering: Map<number, string> | undefined;

  constructor(private readonly table: Table) {
    const rows = table.sample.filter(({ number }) => table.headerTop <= number && number <= table.headerRow);
    const numbering = table.sample.find(({ number }) => number === table.numberingRow);
    this.numbering = numbering && this.textsOf(numbering);
    this.hasNumbers = [...rows, ...(numbering ? [numbering] : [])].some(({ cells }) =>
      cells.some((cell) => typeof cell?.value === 'number'),
    );
    this.titles = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell) => shownText(cell).trim() || [])));
    this.rows = rows.map((row) => this.textsOf(row)).filter(({ size }) => size > 0);
  }

  isRepeat({ source, words }: Line): boolean {
    const rows = words.some(({ text }) => this.isTitle(text)) ? [...this.rows] : [];
    if (this.numbering) rows.push(this.numbering);
    if (rows.length === 0) return false;
    const own = this.textsOf(source);
    return rows.some((row) => row.size === own.size && [...row].every(([at, text]) => own.get(at) === text));
  }

  /** For the header of a second list that has the table's columns in another order: where each of them is now. */
  reordering({ source, words }: Line): Map<number, number> | undefined {
    const header = this.rows.at(-1);
    if (!header || words.length < header.size || !words.some(({ text }) => this.isTitle(text))) return undefined;
    const columnOf = new Map([...this.textsOf(source)].map(([column, text]) => [text, column]));
    const moves = new Map([...header].map(([column, text]) => [column, columnOf.get(text) ?? 0]));
    const found = [...moves].filter(([, to]) => to > 0);
    return 2 * found.length > header.size && found.some(([from, to]) => from !== to) ? moves : undefined;
  }

  /** Whether it heads another table, if a row follows it. `isApart`: an empty row or a total stands above it. */
  mayHeadAnother(line: Line, usual: UsualRecord, isApart: boolean): boolean {
    if (!this.isOnlyNewWords(line, usual)) return false;
    const { words } = line;
    const misfits = words.some((word) => usual.misfits(word));
    const sharesTitle = words.some(({ text }) => this.isTitle(text));
    if (!isApart) return misfits && (sharesTitle || usual.isUnlike(words[0]));
    return misfits || sharesTitle || 2 * words.filter((word) => usual.isUnlike(word)).length >= words.length;
  }

  isOnlyNewWords({ words, entries }: Line, usual: UsualRecord): boolean {
    if (usual.isUnknown || words.length < 2 || words.length < entries.length) return false;
    return !words.some(
      (word) =>
        usual.holds(word.text, word.column) || usual.holdsCodeLike(word.text, word.column) || usual.isProse(word),
    );
  }

  isTitle(text: string): boolean {
    const wanted = folded(text);
    return this.rows.some((row) => [...row.values()].includes(wanted));
  }

  private textsOf({ cells }: Row): Map<number, string> {
    const { left, right } = this.table;
    const texts = cells.slice(left - 1, right).map((cell, at) => [left + at, folded(shownText(cell))] as const);
    return new Map(texts.filter(([, text]) => text !== ''));
  }
}
