import { type JobLimits, type Language, render, text } from '#contract';
import { QuestionError, SheetmillError, split } from '#library';
import { writeWhole } from '../whole-file.js';
import { type Outcome, outcomeOf } from './outcome.js';
import type { Run } from './run.js';

export interface LocalSplit extends Run {
  out: string;
  language: Language;
  limits: JobLimits;
}

/** The server's split, in this process and with no database. */
export async function splitLocally({
  file,
  extraFiles,
  out,
  options,
  language,
  limits,
  bar,
  ask,
}: LocalSplit): Promise<Outcome> {
  try {
    const run = { ...extraFiles, language, limits, onProgress: bar.show.bind(bar), onQuestion: ask };
    const { message, details, rows, parts, zip, close } = await split(file, { ...options, ...run });
    await writeWhole(out, zip()).finally(close);
    return outcomeOf(file, { status: 'success', message, details, result: { rows, files: parts.length } }, out);
  } catch (error) {
    if (!(error instanceof SheetmillError)) throw error;
    if (error instanceof QuestionError && options.on_question !== 'fail')
      return outcomeOf(file, { status: 'cancelled', message: render(text('cancelled'), language) });
    return outcomeOf(file, { status: 'error', error_code: error.code, message: error.message });
  }
}
