/** Keeps the parts' passwords out of all that a split stores or says: its questions, warnings and errors. */
import { type JobContext, JobError, type Question, QuestionRaised, type SplitOptions } from '#contract';
import { namesPasswords } from '#table';
import { type Input, keyOf, openInput } from '#workbook';
import { MASK, PasswordSearch } from '../survey/password-search.js';
import { type RecipientList, textIn } from '../survey/recipient-list.js';
import type { Survey } from '../survey/survey.js';
import { checkAboveData, passwordCells } from './password-cells.js';

/** The properties of questions and messages that quote cells. Titles do too, since a record may be taken for the header. */
const QUOTING = new Set([
  ...['text', 'texts', 'sample', 'quote', 'values', 'rows', 'keys'],
  ...['title', 'titles', 'label', 'column', 'added'],
]);

function withQuotes<Value>(value: Value, change: (quote: string) => string, isQuote = false): Value {
  if (typeof value === 'string') return (isQuote ? change(value) : value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => withQuotes(item, change, isQuote)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([name, inner]) => [
    name,
    withQuotes<unknown>(inner, change, QUOTING.has(name) || (isQuote && name === 'key')),
  ]);
  return Object.fromEntries(entries) as Value;
}

const isForPerson = (error: unknown): boolean => error instanceof QuestionRaised || error instanceof JobError;

export class Passwords {
  private readonly search = new PasswordSearch();
  private table?: Survey;

  constructor(
    private options: SplitOptions,
    private readonly context: JobContext,
  ) {}

  /** `options` name the list's columns as the table is to read them. */
  takeFromList(list: RecipientList | undefined, options: SplitOptions): void {
    const { password_column: given } = this.options;
    this.options = options;
    if (!list?.password) return;
    for (const row of list.rows) this.search.add(textIn(row, list.password));
    // Of a column that is named by its letter, the title may be the first password.
    const { title, letter } = list.password;
    if (given?.replace('$', '').toUpperCase() === letter && !namesPasswords(title)) this.search.add(title);
  }

  takeFromTables(surveys: readonly Survey[]): void {
    const { password_column: name } = this.options;
    if (name === undefined) return;
    checkAboveData(surveys[0], name);
    this.table = surveys[0];
    for (const { contacts } of surveys)
      for (const password of contacts.password?.texts ?? [])
        if (password !== contacts.password?.source.title) this.search.add(password);
  }

  /** Call it before `hiddenIn`. What stops a split may quote any sheet, also one that it has not read. */
  async lookBehind(error: unknown, input: Input): Promise<void> {
    if (this.options.password_column !== undefined && isForPerson(error)) await this.lookAt(input);
  }

  guarded(): JobContext {
    return { ...this.context, warn: (warning) => this.context.warn(this.masked(warning)) };
  }

  /** The same error or question, without any password. */
  async hiddenIn(error: unknown): Promise<unknown> {
    if (error instanceof JobError) return new JobError(error.code, this.masked(error.text));
    if (!(error instanceof QuestionRaised)) return error;
    const { question } = error;
    if (question.option.endsWith('encoding')) return new QuestionRaised(await this.maskedEncodings(question));
    // It quotes rows whose columns nobody can tell yet.
    if (question.option === 'rows_in_cells' && this.options.password_column !== undefined)
      return new QuestionRaised(withQuotes(question, () => MASK));
    return new QuestionRaised(this.masked(this.withLetters(question)));
  }

  private masked<Value>(value: Value): Value {
    return withQuotes(value, (quote) => this.search.masked(quote));
  }

  private async lookAt(input: Input): Promise<void> {
    try {
      for await (const found of passwordCells(input, this.options, this.table)) {
        for (const shown of found) for (const spelling of [shown, keyOf(shown)]) this.search.add(spelling);
        this.context.signal.throwIfAborted();
      }
    } catch (error) {
      // No question can quote what lies beyond a fault either.
      if (!isForPerson(error)) throw error;
    }
  }

  /** An answer must still name its column, so one whose title is a password goes by its letter. */
  private withLetters(question: Question): Question {
    const { columns, choices, roles } = question;
    if (!columns) return question;
    const letters = new Map(
      columns.filter(({ value }) => this.search.isIn(value)).map(({ value, letter }) => [value, `$${letter}`]),
    );
    const safe = (value: string): string => letters.get(value) ?? value;
    return {
      ...question,
      columns: columns.map((column) => ({ ...column, value: safe(column.value) })),
      choices: choices.map((choice) => ({ ...choice, value: safe(String(choice.value)) })),
      roles: roles?.map(({ if_split_by: other, ...offer }) => ({
        ...offer,
        ...(other && { if_split_by: { ...other, columns: other.columns.map(safe) } }),
      })),
    };
  }

  /** Each choice quotes pieces of cells in its own encoding, so the file is read in each. */
  private async maskedEncodings(question: Question): Promise<Question> {
    const { context } = this;
    const list =
      question.option === 'encoding' ? undefined : context.extraInputs.find(({ role }) => role === 'recipients');
    if (!list && this.options.password_column === undefined) return question;
    const reading = { ...context, input: list ?? context.input, warn: () => undefined };
    for (const { value } of question.choices) {
      const options = { encoding: String(value), rows_in_cells: 'keep' } as const;
      const input = await openInput(options, reading).catch(() => undefined);
      if (input) await this.lookAt(input).finally(input.close);
    }
    const maskedPiece = (piece: string): string => (this.search.hasPiece(piece) ? MASK : this.search.masked(piece));
    return withQuotes(question, (sample) => sample.split(', ').map(maskedPiece).join(', '));
  }
}
