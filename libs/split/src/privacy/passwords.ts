/** Keeps the parts' passwords out of all that a split stores or says: its questions, warnings and errors. */
import { type JobContext, JobError, type Preview, type Question, QuestionRaised, text } from '#contract';
import { type Column, findColumns, RECORD_ROLES } from '#table';
import { formatArea, keyOf, overlaps, parseColumn, type Sheet, shownText } from '#workbook';
import type { WorkbookPlan } from '../plan/plan-workbook.js';
import { type RecipientList, textIn } from '../survey/recipient-list.js';
import type { Survey } from '../survey/survey.js';

const MASK = '•••';
/** A shorter one would be found inside other words and numbers. */
const SHORTEST_SOUGHT = 4;
/** The properties of questions and messages that quote cells. */
const QUOTING = new Set(['text', 'texts', 'sample', 'quote', 'values']);

function withQuotes<Value>(value: Value, change: (quote: string) => string, isQuote = false): Value {
  if (typeof value === 'string') return (isQuote ? change(value) : value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => withQuotes(item, change, isQuote)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([name, inner]) => [
    name,
    withQuotes<unknown>(inner, change, QUOTING.has(name)),
  ]);
  return Object.fromEntries(entries) as Value;
}

/** Masks what stands under any cell with the column's title, or else in the column of that letter. */
function maskedPreview(preview: Preview, name: string, known: readonly string[]): Preview {
  const columnsIn = (titles: readonly string[]): Column[] =>
    preview.columns.map(({ letter }, at) => ({ column: at + 1, letter, title: titles[at] ?? '', value: letter }));
  const byLetter = findColumns({ columns: columnsIn([]) }, name).map(({ letter }) => letter);
  const masked = new Set([...known, ...byLetter]);
  const rows = preview.rows.map((row) => {
    const isHidden = (at: number): boolean => row.role !== 'header' && masked.has(preview.columns[at].letter);
    const cells = row.cells.map((cell, at) => (cell.text && isHidden(at) ? { ...cell, text: MASK } : cell));
    const titled = findColumns({ columns: columnsIn(row.cells.map((cell) => cell.text)) }, name);
    for (const { letter } of titled) masked.add(letter);
    return { ...row, cells };
  });
  return { ...preview, rows };
}

export class Passwords {
  /** The table's column of passwords, until its values are known. */
  private unread: string | undefined;
  private readonly known = new Set<string>();

  /** Until the table has been read, its passwords are known only by their column. */
  expect(column: string | undefined, list?: RecipientList): void {
    this.unread = column;
    if (list?.password) for (const row of list.rows) this.add(textIn(row, list.password));
  }

  takeFrom(surveys: readonly Survey[]): void {
    this.unread = undefined;
    for (const { contacts, runs } of surveys) {
      for (const { role, top, bottom } of contacts.password ? runs() : []) {
        const mayBeRecords = role === 'other' || RECORD_ROLES.includes(role);
        for (let row = top; mayBeRecords && row <= bottom; row++) this.add(contacts.password?.textAt(row) ?? '');
      }
    }
  }

  guard(context: JobContext): JobContext {
    return { ...context, warn: (warning) => context.warn(this.masked(warning)) };
  }

  /** The same error or question, without any password. */
  hiddenIn(error: unknown): unknown {
    if (error instanceof JobError) return new JobError(error.code, this.masked(error.text));
    return error instanceof QuestionRaised ? new QuestionRaised(this.masked(this.byPlace(error.question))) : error;
  }

  private add(password: string): void {
    if (password.length >= SHORTEST_SOUGHT) this.known.add(password);
  }

  private byPlace(question: Question): Question {
    const { unread: name } = this;
    if (name === undefined) return question;
    const { prompt, preview, columns } = question;
    const all = (columns ?? []).map((each) => ({ ...each, column: parseColumn(each.letter) ?? 0 }));
    const letters = all.length > 0 ? findColumns({ columns: all }, name).map(({ letter }) => letter) : [];
    return {
      ...question,
      prompt: withQuotes(prompt, () => MASK),
      preview: preview && maskedPreview(preview, name, letters),
      columns: columns?.map((each) => (letters.includes(each.letter) ? { ...each, keys: [] } : each)),
    };
  }

  private masked<Value>(value: Value): Value {
    if (this.known.size === 0) return value;
    const lengths = [...new Set([...this.known].map(({ length }) => length))].sort((one, other) => other - one);
    const joins = (quote: string, at: number): boolean => at > 0 && /^[a-z\d]{2}$/i.test(quote.slice(at - 1, at + 1));
    return withQuotes(value, (quote) => {
      let shown = '';
      for (let at = 0; at < quote.length;) {
        const isThere = (length: number): boolean =>
          this.known.has(quote.slice(at, at + length)) && !joins(quote, at + length);
        const length = joins(quote, at) ? undefined : lengths.find(isThere);
        shown += length ? MASK : quote[at];
        at += length ?? 1;
      }
      return shown;
    });
  }
}

/** A column of passwords is often looked up on another sheet, or beside the table. Those must then not go to everyone. */
export async function checkKeptSheets(sheets: readonly Sheet[], { files, split }: WorkbookPlan): Promise<void> {
  const passwords = new Set(files.flatMap(({ password }) => password ?? []));
  if (passwords.size < 2) return;
  const check = (where: string, texts: readonly string[]): void => {
    const found = new Set(texts.filter((shown) => passwords.has(shown)));
    // A few short numbers may be there by chance.
    if (2 * found.size > passwords.size || [...found].some((password) => !/^\d{1,5}$/.test(password)))
      throw new JobError('invalid_option', text('passwords_kept', { where }));
  };
  for (const { name, table, surroundings } of split) {
    for (const { area, spots } of table.blocks.filter(({ area }) => surroundings.some((kept) => overlaps(kept, area))))
      check(
        `${name}!${formatArea(area)}`,
        spots.map((spot) => keyOf(spot.text)),
      );
  }
  for (const sheet of sheets) {
    const found: string[] = [];
    for await (const { rows } of sheet.rows()) {
      const texts = rows.flatMap(({ cells }) => cells.map((cell) => keyOf(shownText(cell))));
      found.push(...new Set(texts.filter((shown) => passwords.has(shown))));
    }
    check(sheet.name, found);
  }
}
