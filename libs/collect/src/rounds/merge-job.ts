import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import {
  ask,
  type DatabaseJobContext,
  type Job,
  type JobOutcome,
  type MergeOptions,
  type MergeReview,
  render,
  type SheetTotals,
  text,
} from '#contract';
import { Encryptor } from '#split';
import { openAsWorkbook, openInput, type WorkbookInput } from '#workbook';
import type { AddedRow, AnswerBatch } from '../answers.js';
import { mergeInto, type PreparedMerge } from '../merge/merge.js';
import type { PartAnswers } from '../merge/placed-answers.js';
import { type Authors, changeBatchesOf, changeOf } from './change-log.js';
import {
  countingReturns,
  partsOf,
  returnsBeingChecked,
  type RoundPart,
  type RoundSplit,
  splitOf,
  type StoredReturn,
  wholeList,
} from './stored-round.js';

const SHOWN = { changes: 50, others: 500 };

export const mergeJob: Job<MergeOptions, DatabaseJobContext> = { run: merge };

interface Gathered {
  parts: RoundPart[];
  returns: StoredReturn[];
  answers: PartAnswers[];
  added: MergeReview['added'];
  authors: Authors;
}

async function merge(options: MergeOptions, context: DatabaseJobContext): Promise<JobOutcome> {
  context.progress({ step: 'gathering', phase: text('merge_reading'), unit: 'files', done: 0, total: 0 });
  const split = await splitOf(context);
  const original = await openOriginal(split, options, context);
  try {
    const gathered = await gather(split, options, context);
    const { parts, returns, answers, authors } = gathered;
    const totals = await wholeList<SheetTotals>(context.database, split.id, 'totals');
    return await mergeInto(original.workbook, answers, totals, context, async (prepared) => {
      const counts = { parts: parts.length, returned: returns.length, cells: prepared.changes.length };
      const review = reviewOf(gathered, prepared);
      const appended = answers.reduce((sum, part) => sum + part.appended.length, 0);
      warnOf(gathered, review.added_count - appended, context);
      if (!options.confirm) {
        await context.commit(() => Promise.resolve({ result: {}, state: returns.map(({ id }) => id) }));
        const choices = [{ value: true, label: text('choice_merge_now') }];
        ask({ option: 'confirm', prompt: text('ask_confirm_merge', counts), choices, merge: review });
      }
      const path = join(context.workFolder, `merged.${original.format}`);
      await prepared.write(path);
      const name = render(text('merged_file_name', { file: parse(split.file_name).name }), context.language);
      return {
        status: 'success',
        message: text('merge_done', counts),
        result: { ...counts, appended },
        file: {
          path: original.wasProtected && options.password ? await protect(path, options.password) : path,
          name: `${name}.${original.format}`,
        },
        lists: { changes: changeBatchesOf(prepared.changes, authors) },
      };
    });
  } finally {
    await original.close();
  }
}

/** Read as the split read it, so that its rows have the same numbers. */
async function openOriginal(
  split: RoundSplit,
  { password }: MergeOptions,
  context: DatabaseJobContext,
): Promise<WorkbookInput> {
  const own = { ...context, input: { path: await context.fetchFile(split.input_key), name: split.file_name } };
  const input = await openInput({ ...split.options, password }, own);
  if (input.convertedFrom) context.warn(text('file_converted', { format: input.convertedFrom, withLooks: true }));
  return input.format === 'csv' ? openAsWorkbook(input, own) : input;
}

/** A confirmed review covers the returns that it showed, and none that came since. */
async function gather(split: RoundSplit, options: MergeOptions, context: DatabaseJobContext): Promise<Gathered> {
  const { database, checkpoint } = context;
  const unchecked = await returnsBeingChecked(database, split.id);
  const latest = await countingReturns(database, split.id);
  const reviewed = options.confirm ? (checkpoint?.state as string[] | undefined) : undefined;
  const returns = reviewed ? await countingReturns(database, split.id, reviewed) : latest;
  const count = unchecked + latest.filter(({ id }) => reviewed?.includes(id) === false).length;
  if (count > 0) context.warn(text('merge_returns_unchecked', { count }));

  const gathered: Gathered = { parts: await partsOf(database, split.id), returns, answers: [], added: [], authors: {} };
  const chosen = new Set(options.append_rows);
  for (const { id, part, created_at } of returns) {
    const { who } = gathered.parts[part - 1];
    const added = (await wholeList<AddedRow>(database, id, 'added')).map((row, nth) => ({
      ...row,
      id: `${id.slice(0, 8)}-${nth + 1}`,
    }));
    const appended = added.filter((row) => options.added_rows === 'append' || chosen.has(row.id));
    gathered.answers.push({ part, appended, answers: await wholeList<AnswerBatch>(database, id, 'answers') });
    for (const row of added) gathered.added.push({ id: row.id, who, cells: row.shown });
    gathered.authors[part] = { who, when: created_at.toISOString() };
  }
  return gathered;
}

const missingOf = ({ parts, authors }: Gathered): string[] =>
  parts.flatMap(({ number, who }) => (number in authors ? [] : who));

const troubledOf = ({ returns, authors }: Gathered): MergeReview['problems'] =>
  returns.flatMap(({ id, part, problems }) =>
    problems > 0 ? { who: authors[part].who, count: problems, task_id: id } : [],
  );

function reviewOf(gathered: Gathered, { changes }: PreparedMerge): MergeReview {
  const { parts, returns, added, authors } = gathered;
  return {
    parts: parts.length,
    returned: returns.length,
    missing: missingOf(gathered).slice(0, SHOWN.others),
    cells: changes.length,
    changes: changes.slice(0, SHOWN.changes).map((change) => changeOf(change, authors)),
    problems: troubledOf(gathered).slice(0, SHOWN.others),
    added: added.slice(0, SHOWN.others),
    added_count: added.length,
  };
}

function warnOf(gathered: Gathered, notAppended: number, { warn }: DatabaseJobContext): void {
  const [missing, troubled] = [missingOf(gathered), troubledOf(gathered).map(({ who }) => who)];
  if (gathered.returns.length === 0) warn(text('nothing_returned'));
  else if (missing.length > 0) warn(text('merge_missing', { names: missing }));
  if (troubled.length > 0) warn(text('merge_problems', { names: troubled }));
  if (notAppended > 0) warn(text('merge_added_dropped', { rows: notAppended }));
}

/** The original needed this password, so the merged workbook does too. */
async function protect(path: string, password: string): Promise<string> {
  const encryptor = new Encryptor();
  try {
    await writeFile(`${path}.protected`, await encryptor.encrypt(createReadStream(path), password));
    return `${path}.protected`;
  } finally {
    await encryptor.close();
  }
}
