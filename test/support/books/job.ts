import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type JobContext, type Progress, type Question, QuestionRaised, type Text } from '#contract';
import { mustOpen } from '../excel-rules/index.js';

export type RecordingContext = JobContext & { warnings: Text[]; steps: Progress[] };

/** The zips and workbooks that a job has written, except the upload in another form. */
async function checkResults(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (/(?<!decrypted|converted)\.(zip|xls[xm])$/.test(name)) mustOpen(await readFile(join(folder, name)));
  }
}

/**
 * Runs `work` with a job's context for this upload, in a folder that is removed afterwards. No system is needed.
 * What it writes must keep Excel's rules, unless the upload `isDamaged` and so may hand its own faults on.
 */
export async function withUpload<Result>(
  content: Uint8Array | string,
  name: string,
  work: (context: RecordingContext) => Promise<Result>,
  { isDamaged = false } = {},
): Promise<Result> {
  const workFolder = await mkdtemp(join(tmpdir(), 'sheetmill-job-'));
  const context: RecordingContext = {
    input: { path: join(workFolder, 'upload'), name },
    extraInputs: [],
    workFolder,
    language: 'en',
    limits: { expandedBytes: 4 * 2 ** 30, parts: 10_000 },
    signal: new AbortController().signal,
    warnings: [],
    steps: [],
    warn: (warning) => context.warnings.push(warning),
    progress: (progress) => context.steps.push(progress),
  };
  try {
    await writeFile(context.input.path, content);
    const result = await work(context);
    if (!isDamaged) await checkResults(workFolder);
    return result;
  } finally {
    await rm(workFolder, { recursive: true, force: true });
  }
}

/** The question that a run ends with. Throws if it ends in any other way. */
export async function questionOf(run: Promise<unknown>): Promise<Question> {
  try {
    await run;
  } catch (error) {
    if (error instanceof QuestionRaised) return error.question;
    throw error;
  }
  throw new Error('No question was asked');
}
