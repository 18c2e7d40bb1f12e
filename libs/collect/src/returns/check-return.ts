/** Checks a file that was handed in. Only its ids and its answers are read from it: all else comes from what was sent. */
import {
  type Form,
  ID_TITLE,
  type InputFile,
  isRowId,
  type JobContext,
  JobError,
  type JobOutcome,
  type ReturnOptions,
  TAG_LENGTH,
  text,
} from '#contract';
import type { Input } from '#workbook';
import type { AddedRow, AnswerBatch, StoredFinding } from '../answers.js';
import { type CheckedSheet, type SentSheet, SheetCheck } from './check-sheet.js';
import { HeldBook } from './held-book.js';
import { type HeldSheet, hold, idIn } from './held-sheet.js';
import { openWithPasswords, refusalFor } from './open-files.js';
import { readSentPart } from './sent-part.js';

const FINDINGS_KEPT = 1000;
const ANSWERS_IN_A_BATCH = 5000;

/** What the server knows of the parts that a split sent out. They are numbered from 1. */
export interface SentParts {
  numberOf: (tag: string) => Promise<number | undefined>;
  nameOf: (number: number) => string;
  fetch: (number: number) => Promise<{ form: Form; file: InputFile }>;
  /** Those that may open a file: one part's, or without a number everyone's, the likeliest first. */
  passwords: (number?: number) => AsyncIterable<string>;
}

export type ReturnOutcome = JobOutcome & {
  lists?: { answers: AnswerBatch[]; added: AddedRow[]; findings: StoredFinding[] };
};

/** The tag that most of the file's ids have. */
function tagOf(sheets: readonly HeldSheet[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { rows, idColumn } of sheets) {
    for (const id of rows.map((row) => idIn(row, idColumn)).filter(isRowId))
      counts.set(id.slice(0, TAG_LENGTH), (counts.get(id.slice(0, TAG_LENGTH)) ?? 0) + 1);
  }
  return [...counts].sort(([, few], [, many]) => many - few).at(0)?.[0];
}

async function partOf(
  sheets: readonly HeldSheet[],
  { part }: ReturnOptions,
  parts: SentParts,
  file: string,
): Promise<number> {
  const tag = tagOf(sheets);
  if (!tag) throw new JobError('unreadable_file', text('return_without_ids', { file, title: ID_TITLE }));
  const number = await parts.numberOf(tag);
  // A link is not told whether the file is anybody's.
  if (part && number !== part)
    throw new JobError('unreadable_file', text('return_not_yours', { file, part: parts.nameOf(part) }));
  if (!number) throw new JobError('unreadable_file', text('return_other_round', { file }));
  return number;
}

/** Of a sheet and the copies that its recipient made, the one with the most answers counts. */
function checkSheet(sent: SentSheet, sheets: readonly HeldSheet[], book: HeldBook | undefined): CheckedSheet {
  const [best, ...copies] = sheets
    .filter(({ rows, idColumn }) => rows.some((row) => sent.byId.has(idIn(row, idColumn))))
    .map((sheet) => ({ sheet: sheet.name, ...new SheetCheck(sent, sheet, book).run() }))
    .sort((one, other) => other.answers.length - one.answers.length);
  if (!best) {
    const findings = [{ text: text('form_sheet_missing', { sheet: sent.form.name }), problem: true }];
    return { matched: 0, unanswered: sent.byId.size, answers: [], added: [], findings };
  }
  const twice = copies.map(({ sheet, answers }) => ({
    sheet,
    text: text('form_sheet_twice', { sheet: best.sheet }),
    problem: answers.length > 0,
  }));
  return { ...best, findings: [...twice, ...best.findings] };
}

export async function checkReturn(
  options: ReturnOptions,
  parts: SentParts,
  context: JobContext,
): Promise<ReturnOutcome> {
  const file = context.input.name;
  const report = (done: number): void =>
    context.progress({ step: 'checking', phase: text('return_checking', { file }), unit: 'files', done, total: 2 });
  const passwords = (first: string | undefined, number: number | undefined) =>
    async function* (): AsyncGenerator<string> {
      if (first !== undefined) yield first;
      yield* parts.passwords(number);
    };
  const opened: Input[] = [];
  try {
    report(0);
    const returned = await openWithPasswords(
      context.input,
      'returned',
      options,
      passwords(options.password, options.part),
      context,
    );
    opened.push(returned);
    const sheets = await hold(returned.sheets, context.signal).catch((error: unknown) => {
      throw refusalFor(error, file);
    });
    const part = await partOf(sheets, options, parts, file);
    report(1);
    const { form, file: stored } = await parts.fetch(part);
    const original = await openWithPasswords(
      stored,
      'sent',
      {},
      passwords(returned.password ?? options.password, part),
      context,
    );
    opened.push(original);
    if (original.format === 'csv') throw new Error('A part to fill in is always a workbook');
    const sent = await readSentPart(original, form, context.signal);
    const book = returned.workbook && new HeldBook(returned.workbook, sheets, []);
    const checked = sent.map((sheet) => ({ ...checkSheet(sheet, sheets, book), sheet: sheet.form.source }));
    report(2);
    return outcomeOf(checked, part, stored.name, context);
  } finally {
    for (const input of opened) await input.close();
  }
}

function outcomeOf(
  checked: (CheckedSheet & { sheet: string })[],
  part: number,
  name: string,
  context: JobContext,
): ReturnOutcome {
  const sum = (countOf: (sheet: CheckedSheet) => number): number =>
    checked.reduce((all, sheet) => all + countOf(sheet), 0);
  const all = checked.flatMap(({ findings }) => findings);
  const [problems, notes] = [true, false].map((wanted) => all.filter(({ problem }) => problem === wanted));
  const findings = [...problems, ...notes].slice(0, FINDINGS_KEPT);
  if (findings.length < all.length)
    context.warn(text('findings_capped', { shown: findings.length, count: all.length }));

  const added = checked.flatMap((sheet) => sheet.added);
  const result = {
    part,
    rows: sum(({ matched }) => matched),
    answers: sum(({ answers }) => answers.length),
    unanswered: sum(({ unanswered }) => unanswered),
    added: added.length,
    problems: problems.length,
  };
  const file = context.input.name;
  if (result.rows === 0) {
    const message = text('return_no_row_taken', { file });
    return {
      status: 'error',
      errorCode: 'all_rows_failed',
      message,
      result,
      lists: { answers: [], added: [], findings },
    };
  }
  const answers = checked.flatMap(({ sheet, answers: cells }) =>
    Array.from({ length: Math.ceil(cells.length / ANSWERS_IN_A_BATCH) }, (_, nth) => ({
      sheet,
      cells: cells.slice(nth * ANSWERS_IN_A_BATCH, (nth + 1) * ANSWERS_IN_A_BATCH),
    })),
  );
  const said = { file, part: name, answers: result.answers };
  const lists = { answers, added, findings };
  return problems.length > 0
    ? {
        status: 'partial_success',
        message: text('return_with_problems', { ...said, problems: problems.length }),
        result,
        lists,
      }
    : { status: 'success', message: text('return_taken', said), result, lists };
}
