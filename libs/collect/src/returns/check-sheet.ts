import { type FormSheet, text, type Text } from '#contract';
import { ErrorValue, type Value } from '#split';
import { type Cell, isBlank, keyOf, type Row, shownText, tokenize } from '#workbook';
import type { AddedRow, Answer, StoredFinding } from '../answers.js';
import { AnswerReader, type Expected } from './answer-reader.js';
import type { HeldBook } from './held-book.js';
import type { HeldSheet } from './held-sheet.js';
import { type Likeness, likenessFor } from './likeness.js';
import { type ColumnMatch, matchColumns } from './match-columns.js';
import { RowMatcher, type RowPair, type SentRow } from './match-rows.js';
import { type Rules, wantsNumber } from './rules.js';

const LONGEST_QUOTE = 80;
const CELLS_SHOWN = 12;

/** One sheet of a part as it was sent. */
export interface SentSheet {
  form: FormSheet;
  held: HeldSheet;
  byId: ReadonlyMap<string, SentRow>;
  book: HeldBook;
  rules: Rules;
  /** By asked column: what its cells' format is made for. */
  formats: ReadonlyMap<number, Expected>;
}

export interface CheckedSheet {
  /** How many of the sent rows were found, and how many of all that were sent still have no answer. */
  matched: number;
  unanswered: number;
  answers: Answer[];
  added: AddedRow[];
  findings: StoredFinding[];
}

const quoted = (cell: Cell | undefined): string => shownText(cell).slice(0, LONGEST_QUOTE).toWellFormed();

const answerOf = (row: number, column: number, cell: Cell | undefined): Answer =>
  cell?.type === 'date' ? [row, column, cell.value, true] : [row, column, cell?.value ?? null];

/** A formula without what sorting, inserting and saving change in it. `placeOf` tells where a column is now. */
function gistOf(formula: string, row: number, placeOf?: ReadonlyMap<number, number>): string {
  const pieces = tokenize(formula).map((token) => {
    if (token.kind !== 'reference') return token.kind === 'space' ? '' : token.text;
    const { top, left, right, fixed, shape } = token.reference;
    const columns = [left, right].map((column) => (token.qualifier ? column : (placeOf?.get(column) ?? column)));
    return `[${columns.join()}${shape === 'cell' && !fixed.top && top === row ? ' beside' : ''}]`;
  });
  return pieces.join('');
}

/** Programs differ in the last digits, and an empty cell shows as 0 in a formula. */
function isSameResult(one: Value, other: Value): boolean {
  if (one instanceof ErrorValue) return other instanceof ErrorValue;
  const spelled = (value: Value): unknown => (typeof value === 'number' ? Number(value.toPrecision(12)) : value) || 0;
  return spelled(one) === spelled(other);
}

/** Checks one returned sheet against the one that was sent. A text file has no `book`. */
export class SheetCheck {
  private readonly checked: CheckedSheet = { matched: 0, unanswered: 0, answers: [], added: [], findings: [] };
  private readonly columns: ColumnMatch;
  private readonly likeness: Likeness;
  private readonly reader: AnswerReader;
  private readonly unchecked = new Set<number>();
  private readonly covered: Map<string, number>;
  /** The key columns that say the same in all of the part's rows. */
  private readonly soleKeys: number[];

  constructor(
    private readonly sent: SentSheet,
    private readonly returned: HeldSheet,
    private readonly book: HeldBook | undefined,
  ) {
    this.columns = matchColumns(sent.held, returned, sent.form);
    this.likeness = likenessFor(!book);
    this.reader = new AnswerReader(returned, book);
    this.covered = new Map(sent.form.covered.map(([row, column, top]) => [`${row} ${column}`, top]));
    const keysIn = (column: number): string[] =>
      [...sent.byId.values()].flatMap(({ cells }) => keyOf(shownText(cells[column - 1])).toLowerCase() || []);
    this.soleKeys = sent.form.keys.filter((column) => new Set(keysIn(column)).size === 1);
  }

  run(): CheckedSheet {
    const { sent, checked } = this;
    const rows = new RowMatcher(sent.held, sent.byId, sent.form, this.columns, this.likeness).matchAll(this.returned);
    this.noteColumns();
    // A rule may read other rows, so all the answers are in place before the first is judged.
    const given = rows.pairs.map((pair) => this.readAnswers(pair));
    for (const [nth, pair] of rows.pairs.entries()) this.readLostFormulas(pair, given[nth]);
    const answered = rows.pairs.filter((pair, nth) => this.judgeAnswers(pair, given[nth]));
    for (const { returned, fault } of rows.refused) this.note(true, text(fault), returned.number);
    for (const row of rows.added) this.takeAdded(row);
    checked.findings.sort((one, other) => (one.row ?? 0) - (other.row ?? 0));
    for (const { cells } of rows.deleted)
      this.note(true, text('row_deleted', { cells: this.shown((column) => cells[column - 1]) }));
    return { ...checked, matched: rows.pairs.length, unanswered: sent.byId.size - answered.length };
  }

  private noteColumns(): void {
    const { placeOf, titles, renamed, added } = this.columns;
    for (const [column, title] of titles) {
      const isAsked = this.sent.form.asked.includes(column);
      if (renamed.includes(column)) this.note(false, text('column_renamed', { title }), undefined, column);
      if (placeOf.has(column) || (!title && !isAsked)) continue;
      this.note(isAsked, text(isAsked ? 'asked_column_missing' : 'column_deleted', { title }));
    }
    for (const column of added)
      this.checked.findings.push({ sheet: this.returned.name, column, text: text('column_added'), problem: false });
  }

  /** By column, the asked cells that differ from those sent. Undefined is one that was cleared. */
  private readAnswers({ sent, returned, changed }: RowPair): Map<number, Cell | undefined> {
    const { form, book, held } = this.sent;
    const given = new Map<number, Cell | undefined>();
    const cells = [...sent.cells];
    for (const [column, place] of this.columns.placeOf) {
      const [before, now] = [sent.cells[column - 1], returned.cells[place - 1]];
      const isAsked = form.asked.includes(column);
      const isSame = now?.type !== 'uncalculated' && this.likeness.isSame(before, now);
      if (isSame && !(isAsked && this.isCorrection(before, now))) continue;
      if (this.isOwnersFormula(before, now, sent.number, returned.number)) cells[column - 1] = now;
      else if (isAsked) {
        const reading = this.reader.read(now, returned.number, place, this.expectedAt(sent, column));
        const likeness = before?.type === 'date' ? likenessFor(false) : this.likeness;
        if ('fault' in reading) this.note(true, reading.fault, returned.number, column);
        else if (reading.cell === now || !likeness.isSame(before, reading.cell))
          given.set(column, (cells[column - 1] = reading.cell));
      } else if (
        changed.includes(column) ||
        (this.book && column < form.idColumn && now && now.formula === undefined && !now.wasFormula)
      ) {
        this.note(true, text('cell_not_asked', { value: quoted(now), sent: quoted(before) }), returned.number, column);
      }
    }
    book.put(held.name, { number: sent.number, cells });
    return given;
  }

  /**
   * A conversion from xls, xlsb or ods keeps only the result of some formulas. One that stands in place of the owner's
   * is the recipient's, unless the owner's gives that very result from the answers.
   */
  private readLostFormulas({ sent, returned }: RowPair, given: Map<number, Cell | undefined>): void {
    const { form, book, held } = this.sent;
    for (const column of form.asked) {
      const [before, place] = [sent.cells[column - 1], this.columns.placeOf.get(column) ?? 0];
      const now = returned.cells[place - 1];
      if (!now?.wasFormula || before?.formula === undefined || this.likeness.isSame(before, now)) continue;
      const own = book.resultOf(tokenize(before.formula), { sheet: held.name, row: sent.number, column });
      if (own !== undefined && isSameResult(own, book.valueOf(now))) continue;
      const reading = this.reader.read(now, returned.number, place, this.expectedAt(sent, column));
      if ('fault' in reading) this.note(true, reading.fault, returned.number, column);
      else given.set(column, reading.cell);
    }
  }

  /** It looks like its proposal saved anew, but has gained a leading zero, or has day and month the other way round. */
  private isCorrection(before: Cell | undefined, now: Cell | undefined): boolean {
    if (now?.type !== 'text' || keyOf(now.value) === keyOf(shownText(before))) return false;
    if (before?.type !== 'date') return /^0\d+$/.test(keyOf(now.value)) || (!!this.book && before?.type === 'text');
    const day = this.reader.dayIn(now.value);
    return day !== undefined && day !== Math.floor(before.value);
  }

  private isOwnersFormula(before: Cell | undefined, now: Cell | undefined, sentRow: number, row: number): boolean {
    if (before?.formula === undefined || !now) return false;
    if (!now.formula) return now.formula === '' || !!now.wasFormula;
    const gist = gistOf(now.formula, row);
    return [this.columns.placeOf, undefined].some((placeOf) => gistOf(before.formula!, sentRow, placeOf) === gist);
  }

  /** Tells whether the row now has any answer. */
  private judgeAnswers({ sent, returned }: RowPair, given: ReadonlyMap<number, Cell | undefined>): boolean {
    const filled = new Set(this.sent.form.asked.filter((column) => !isBlank(sent.cells[column - 1])));
    for (const [column, cell] of given) {
      const taken = cell && this.judged(cell, sent.number, returned.number, column);
      if (cell && !taken) continue;
      filled.add(column);
      this.checked.answers.push(answerOf(this.covered.get(`${sent.source} ${column}`) ?? sent.source, column, taken));
    }
    return filled.size > 0;
  }

  /** Undefined for a value that its rule refuses. A row that was not sent has no place that a formula could read. */
  private judged(cell: Cell, sentRow: number, row: number, column: number, isAdded = false): Cell | undefined {
    const { rules, held } = this.sent;
    const rule = rules.at(sentRow, column);
    if (
      !rule ||
      (isAdded && rule.formulas.flat().some((token) => token.kind === 'reference' && !token.reference.fixed.top))
    )
      return cell;
    const ruling = rules.judge(rule, cell, { sheet: held.name, row: sentRow, column });
    if (ruling === 'unchecked') {
      if (!this.unchecked.has(column)) this.note(false, text('answer_unchecked'), undefined, column);
      this.unchecked.add(column);
      return cell;
    }
    if ('taken' in ruling) return ruling.taken;
    this.note(
      !rule.isLenient,
      rule.isLenient ? text('answer_unusual', { value: quoted(cell) }) : ruling.fault,
      row,
      column,
    );
    return rule.isLenient ? cell : undefined;
  }

  private takeAdded(returned: Row): void {
    const { form, byId } = this.sent;
    const [like] = byId.values();
    const cells: Answer[] = [];
    for (const [column, place] of this.columns.placeOf) {
      const model = like.cells[column - 1];
      if (column > form.idColumn || (model?.formula !== undefined && !form.asked.includes(column))) continue;
      const reading = this.reader.read(
        returned.cells[place - 1],
        returned.number,
        place,
        this.expectedAt(like, column),
      );
      if ('fault' in reading) this.note(true, reading.fault, returned.number, column);
      else if (reading.cell) {
        const taken = this.judged(reading.cell, like.number, returned.number, column, true);
        if (taken) cells.push(answerOf(0, column, taken));
      } else if (model && this.soleKeys.includes(column)) cells.push(answerOf(0, column, model));
    }
    const shown = this.shown((column) => returned.cells[(this.columns.placeOf.get(column) ?? 0) - 1]);
    this.checked.added.push({ sheet: form.source, after: form.addAfter, body: form.body, cells, shown });
    this.note(false, text('row_added', { cells: shown }), returned.number);
  }

  private expectedAt({ number, cells }: Row, column: number): Expected {
    if (wantsNumber(this.sent.rules.at(number, column))) return 'figure';
    const type = cells[column - 1]?.type;
    const byFormat = this.sent.formats.get(column) ?? (type === 'text' ? 'text' : 'anything');
    return byFormat === 'anything' && (type === 'number' || type === 'date') ? 'figure' : byFormat;
  }

  private shown(cellAt: (column: number) => Cell | undefined): string[] {
    return [...this.columns.titles.keys()].flatMap((column) => quoted(cellAt(column)) || []).slice(0, CELLS_SHOWN);
  }

  /** `column` is as it was sent. */
  private note(problem: boolean, words: Text, row?: number, column = 0): void {
    const { placeOf, titles } = this.columns;
    const place = { sheet: this.returned.name, row, column: placeOf.get(column), title: titles.get(column) };
    this.checked.findings.push({ ...place, text: words, problem });
  }
}
