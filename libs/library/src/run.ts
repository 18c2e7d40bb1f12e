/** Gives a job what a worker would: a work folder, limits, and a fresh run after each answer. */
import { rmSync } from 'node:fs';
import { mkdtemp, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  type Action,
  actionOf,
  DEFAULT_JOB_LIMITS,
  type InputFile,
  type JobContext,
  JobError,
  type JobLimits,
  type Language,
  QuestionRaised,
  render,
  text,
  type Unit,
  wordingOf,
} from '#contract';
import { QuestionError, SheetmillError } from './errors.js';

/** A file's path, or its bytes. */
export type Source = string | URL | Uint8Array;
export type Question = Action;
/** Options to add. Null removes one. */
export type Answer = Record<string, unknown>;

export interface Progress {
  step: string;
  phase: string;
  unit: Unit;
  done: number;
  /** 0 while unknown. */
  total: number;
}

/** Something that was changed or left out. */
export interface Detail {
  code: string;
  message: string;
}

export interface RunOptions {
  /** Stands for the name of a file that is given as bytes. */
  fileName?: string;
  /** For a split: a list that gives each key an address, a password, a name or a group. */
  recipients?: Source;
  language?: Language;
  limits?: Partial<JobLimits>;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Without an answer, the call ends with a `QuestionError`. */
  onQuestion?: (question: Question) => Answer | null | undefined | Promise<Answer | null | undefined>;
}

export interface Workplace {
  context: JobContext;
  details: () => Detail[];
  remove: () => void;
}

/** They may hold a decrypted copy, so they also go when the process ends early. */
const inUse = new Set<string>();
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
process.once('exit', () => inUse.forEach(remove));

export const pathOf = (source: string | URL): string =>
  source instanceof URL ? fileURLToPath(source) : resolve(source);

async function listIn(workFolder: string, list: Source): Promise<InputFile> {
  if (!(list instanceof Uint8Array)) return { path: pathOf(list), name: basename(pathOf(list)) };
  const path = join(workFolder, 'list');
  await writeFile(path, list, { mode: 0o600 });
  return { path, name: 'recipients' };
}

export async function workplaceFor(source: Source, run: RunOptions): Promise<Workplace> {
  const { language = 'en', signal = new AbortController().signal, onProgress } = run;
  signal.throwIfAborted();
  const given = source instanceof Uint8Array ? undefined : pathOf(source);
  for (const file of [source, run.recipients]) if (file && !(file instanceof Uint8Array)) await stat(pathOf(file));
  const workFolder = await mkdtemp(join(tmpdir(), 'sheetmill-'));
  inUse.add(workFolder);
  const input = { path: given ?? join(workFolder, 'source'), name: run.fileName ?? basename(given ?? 'workbook') };
  if (source instanceof Uint8Array) await writeFile(input.path, source);

  const extraInputs = run.recipients ? [{ role: 'recipients', ...(await listIn(workFolder, run.recipients)) }] : [];

  const warnings = new Map<string, string>();
  return {
    context: {
      input,
      extraInputs,
      workFolder,
      language,
      limits: { ...DEFAULT_JOB_LIMITS, ...run.limits },
      signal,
      progress: (progress) => {
        onProgress?.({ ...progress, phase: render(progress.phase, language) });
        signal.throwIfAborted();
      },
      warn: (warning) => void (warnings.has(warning.code) || warnings.set(warning.code, render(warning, language))),
    },
    details: () => [...warnings].map(([code, message]) => ({ code, message })),
    remove: () => void (inUse.delete(workFolder) && remove(workFolder)),
  };
}

export const publicError = (error: unknown, { language = 'en' }: RunOptions): unknown =>
  error instanceof JobError ? new SheetmillError(error.code, render(error.text, language)) : error;

/** Runs `work` until it asks nothing more. `given` has the job's options, and those of the run. */
export async function answering<Options, Result>(
  source: Source,
  given: RunOptions,
  schema: z.ZodType<Options>,
  work: (options: Options, workplace: Workplace) => Promise<Result>,
): Promise<Result> {
  const { fileName, recipients, language = 'en', limits, signal, onProgress, onQuestion, ...first } = given;
  for (let options: Answer = first; ;) {
    const parsed = schema.safeParse(options);
    if (!parsed.success) throw new SheetmillError('invalid_option', z.prettifyError(parsed.error));
    const workplace = await workplaceFor(source, given);
    let raised: QuestionRaised;
    try {
      return await work(parsed.data, workplace);
    } catch (error) {
      if (!(error instanceof QuestionRaised)) throw publicError(error, given);
      raised = error;
    } finally {
      workplace.remove();
    }

    const question = actionOf(raised.question, language);
    const answer = options.on_question === 'fail' ? undefined : await onQuestion?.(question);
    const merged = Object.fromEntries(Object.entries({ ...options, ...answer }).filter(([, value]) => value !== null));
    if (isDeepStrictEqual(merged, options)) {
      const unanswered = text('answer_needed', { option: question.option, prompt: wordingOf(raised.question.prompt) });
      throw new QuestionError(question, render(unanswered, language));
    }
    options = merged;
  }
}
