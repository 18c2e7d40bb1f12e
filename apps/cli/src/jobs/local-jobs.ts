/** The server's jobs, in this process and with no database. */
import { type JobLimits, type Language, render, text } from '#contract';
import { combine, QuestionError, type RunOptions, SheetmillError, split } from '#library';
import { writeWhole } from '../whole-file.js';
import { type Outcome, outcomeOf } from './outcome.js';
import type { Run } from './run.js';

export interface LocalRun extends Run {
  out: string;
  language: Language;
  limits: JobLimits;
}

async function locally(
  { file, options, language, limits, bar, ask }: LocalRun,
  work: (options: RunOptions) => Promise<Outcome>,
): Promise<Outcome> {
  try {
    return await work({ ...options, language, limits, onProgress: bar.show.bind(bar), onQuestion: ask });
  } catch (error) {
    if (!(error instanceof SheetmillError)) throw error;
    if (error instanceof QuestionError && options.on_question !== 'fail')
      return outcomeOf(file, { status: 'cancelled', message: render(text('cancelled'), language) });
    return outcomeOf(file, { status: 'error', error_code: error.code, message: error.message });
  }
}

export const splitLocally = (run: LocalRun): Promise<Outcome> =>
  locally(run, async (options) => {
    const { message, details, rows, parts, zip, close } = await split(run.file, { ...options, ...run.extraFiles });
    await writeWhole(run.out, zip()).finally(close);
    return outcomeOf(run.file, { status: 'success', message, details, result: { rows, files: parts.length } }, run.out);
  });

export const combineLocally = (run: LocalRun): Promise<Outcome> =>
  locally(run, async (options) => {
    const { message, details, rows, columns, files, stream, close } = await combine(
      [run.file, ...(run.moreFiles ?? [])],
      options,
    );
    await writeWhole(run.out, stream()).finally(close);
    const result = { rows, files: files.filter(({ same_as }) => !same_as).length, columns };
    return outcomeOf(run.file, { status: 'success', message, details, result }, run.out);
  });
