import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import {
  actionOf,
  JobError,
  type JobLimits,
  type Language,
  QuestionRaised,
  render,
  splitOptions,
  type Text,
  text,
  wordingOf,
} from '#contract';
import { splitJob } from '#split';
import { writeWhole } from '../whole-file.js';
import type { Options } from './flags.js';
import { type Outcome, outcomeOf } from './outcome.js';
import type { Run } from './run.js';

export interface LocalSplit extends Run {
  out: string;
  language: Language;
  limits: JobLimits;
}

/** The server's split job, in this process and with no database. As on a server, an answer starts a fresh run. */
export async function splitLocally(run: LocalSplit): Promise<Outcome> {
  const { file, language } = run;
  const failure = (error_code: string, words: Text): Outcome =>
    outcomeOf(file, { status: 'error', error_code, message: render(words, language) });

  for (let { options } = run; ;) {
    try {
      return await attempt(run, options);
    } catch (error) {
      if (error instanceof JobError) return failure(error.code, error.text);
      if (!(error instanceof QuestionRaised)) throw error;
      const { option, prompt } = error.question;
      if (options.on_question === 'fail') {
        return failure('answer_needed', text('answer_needed', { option, prompt: wordingOf(prompt) }));
      }
      const answer = await run.ask(actionOf(error.question, language));
      if (!answer) return outcomeOf(file, { status: 'cancelled', message: render(text('cancelled'), language) });
      options = { ...options, ...answer };
    }
  }
}

async function attempt({ file, out, language, limits, bar }: LocalSplit, options: Options): Promise<Outcome> {
  const workFolder = mkdtempSync(join(tmpdir(), 'sheetmill-'));
  // It may hold a decrypted copy, so it goes on Ctrl-C too.
  const tidy = (): void => rmSync(workFolder, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', tidy);
  try {
    const warnings = new Map<string, string>();
    const ending = await splitJob.run(splitOptions.parse(options), {
      input: { path: resolve(file), name: basename(file) },
      workFolder,
      language,
      limits,
      signal: new AbortController().signal,
      progress: ({ phase, done, total }) => bar.show({ phase: render(phase, language), done, total }),
      warn: (warning) => void (warnings.has(warning.code) || warnings.set(warning.code, render(warning, language))),
    });
    if (ending.status === 'error') throw new JobError(ending.errorCode, ending.message);
    if (ending.file) await writeWhole(out, createReadStream(ending.file.path, { highWaterMark: 1 << 20 }));
    const details = [...warnings].map(([code, message]) => ({ code, message }));
    return outcomeOf(file, { ...ending, message: render(ending.message, language), details }, out);
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}
