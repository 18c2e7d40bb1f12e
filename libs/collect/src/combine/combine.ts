/** Many files become one table. Each is read twice, so that every question and refusal comes before the first row is written. */
import { join } from 'node:path';
import {
  ask,
  type CombinedFile,
  type CombineOptions,
  type Job,
  type JobContext,
  JobError,
  type JobOutcome,
  render,
  text,
} from '#contract';
import { type Input, MAX_ROWS } from '#workbook';
import { naming, optionsByFile } from './about-file.js';
import { type GatheredFile, gatherFiles } from './gather-files.js';
import { Looks } from './looks.js';
import { type CombinedColumn, planColumns } from './plan-columns.js';
import { digestOf, openFile, type SurveyedFile, surveyFile } from './survey-file.js';
import { writeCombined } from './write-combined.js';

const MOST_ROWS = MAX_ROWS - 1;

export type CombineOutcome = JobOutcome & { file: NonNullable<JobOutcome['file']>; lists: { files: CombinedFile[] } };

export const combineJob = { run: combine } satisfies Job<CombineOptions>;

interface Surveys {
  files: SurveyedFile[];
  /** Each file that holds the same rows as an earlier one, with that one. */
  copies: Map<SurveyedFile, SurveyedFile>;
  looks: Looks;
}

async function combine(options: CombineOptions, context: JobContext): Promise<CombineOutcome> {
  // Those that took long to convert or to decrypt stay open for their second reading.
  const kept = new Map<GatheredFile, Input>();
  try {
    const { files, copies, looks } = await surveyAll(await gatherFiles(context), kept, options, context);
    if (copies.size > 0 && !options.duplicates) askAboutCopies(copies);
    const skipped = options.duplicates === 'skip' ? copies : new Map<SurveyedFile, SurveyedFile>();
    const taken = files.filter((file) => !skipped.has(file));
    if (taken.every(({ rows }) => rows === 0)) throw new JobError('no_data_rows', text('combine_no_rows'));
    const columns = planColumns(taken, options);

    const open = async ({ file, options: own }: SurveyedFile): Promise<Input> => {
      const input = kept.get(file) ?? (await openFile(file, own, context));
      kept.delete(file);
      return input;
    };
    const path = join(context.workFolder, 'combined.xlsx');
    const written = await writeCombined({ files: taken, columns, looks, open }, path, context);
    warnOfWhatIsLeft(taken, [...skipped.keys()], columns, context);

    const receipt = files.map((each) => ({
      file: each.file.name,
      sheet: each.sheet,
      rows: written.get(each) ?? 0,
      rows_left_out: each.rowsLeftOut,
      same_as: skipped.get(each)?.file.name ?? null,
    }));
    const counts = { rows: receipt.reduce((sum, { rows }) => sum + rows, 0), files: taken.length };
    const file = { path, name: `${render(text('combined_name'), context.language)}.xlsx` };
    const result = { ...counts, columns: columns.length };
    return { status: 'success', message: text('combine_done', counts), result, file, lists: { files: receipt } };
  } finally {
    for (const input of kept.values()) await input.close();
  }
}

async function surveyAll(
  gathered: readonly GatheredFile[],
  kept: Map<GatheredFile, Input>,
  options: CombineOptions,
  context: JobContext,
): Promise<Surveys> {
  const byFile = optionsByFile(
    options,
    gathered.map(({ name }) => name),
  );
  const [files, copies] = [[] as SurveyedFile[], new Map<SurveyedFile, SurveyedFile>()];
  let [rows, looks] = [0, undefined as Looks | undefined];
  const digests = new Map<SurveyedFile, string>();
  const wholeOf = async (surveyed: SurveyedFile): Promise<string> => {
    const known = digests.get(surveyed);
    if (known) return known;
    const open = kept.get(surveyed.file);
    const input = open ?? (await openFile(surveyed.file, surveyed.options, context));
    const digest = await digestOf(input, surveyed, context.signal).finally(() => (open ? undefined : input.close()));
    digests.set(surveyed, digest);
    return digest;
  };
  const originalOf = async (surveyed: SurveyedFile): Promise<SurveyedFile | undefined> => {
    for (const other of files.filter(({ fingerprint }) => fingerprint === surveyed.fingerprint))
      if ((await wholeOf(other)) === (await wholeOf(surveyed))) return other;
    return undefined;
  };
  for (const file of gathered) {
    const [done, total] = [files.length, gathered.length];
    const phase = text('combine_reading', { file: file.name, number: done + 1, count: total });
    context.progress({ step: 'reading', phase, unit: 'files', done, total });
    const own = { ...options, ...byFile.get(file.name) };
    const survey = async (): Promise<SurveyedFile> => {
      const input = await openFile(file, own, context);
      kept.set(file, input);
      const { surveyed, map } = await surveyFile(input, file, own, files.at(0), context.signal);
      looks ??= await Looks.of(map);
      if (input.wasProtected) context.warn(text('combine_unprotected', { file: file.name }));
      if (!input.convertedFrom && !input.wasProtected && kept.delete(file)) await input.close();
      return surveyed;
    };
    const surveyed = await naming(file.name, survey, options);
    const first = surveyed.rows > 0 ? await originalOf(surveyed) : undefined;
    if (first) copies.set(surveyed, first);
    if ((!first || options.duplicates === 'keep') && (rows += surveyed.rows) > MOST_ROWS)
      throw new JobError('limit_exceeded', text('combine_too_many_rows', { file: file.name, rows: MOST_ROWS }));
    files.push(surveyed);
  }
  return { files, copies, looks: looks! };
}

function askAboutCopies(copies: Surveys['copies']): never {
  const [[copy, first]] = copies;
  return ask({
    option: 'duplicates',
    prompt: text('ask_duplicates', { file: copy.file.name, first: first.file.name, count: copies.size }),
    choices: [
      { value: 'skip', label: text('choice_skip_duplicates') },
      { value: 'keep', label: text('choice_keep_duplicates') },
    ],
  });
}

function warnOfWhatIsLeft(
  taken: readonly SurveyedFile[],
  skipped: readonly SurveyedFile[],
  columns: readonly CombinedColumn[],
  { warn }: JobContext,
): void {
  const named = {
    combine_skipped: skipped,
    combine_empty_files: taken.filter(({ rows }) => rows === 0),
    combine_beside_left_out: taken.filter(({ hasMoreBeside }) => hasMoreBeside),
    combine_sheets_left_out: taken.filter(({ hasMoreSheets }) => hasMoreSheets),
  };
  for (const [code, some] of Object.entries(named))
    if (some.length > 0) warn(text(code as keyof typeof named, { files: some.map(({ file }) => file.name) }));
  const titles = columns.flatMap(({ title, sources }) => (title && sources.size < taken.length ? title : []));
  if (titles.length > 0) warn(text('combine_new_columns', { titles }));
  const rows = taken.reduce((sum, { rowsLeftOut }) => sum + rowsLeftOut, 0);
  if (rows > 0) warn(text('combine_rows_left_out', { rows }));
}
