import type { DatabaseJobContext, Job, Progress } from '#contract';
import { serviceConnectionConfig } from '#platform/database/connection';
import type { FileStore } from '#platform/files/file-store';
import { openFileStore } from '#platform/files/open-file-store';
import type { Settings } from '#platform/settings';
import { JOBS } from '../jobs.js';
import { fetchFile } from './fetch-file.js';
import { JobDatabase } from './job-database.js';
import type { Assignment, News, Verdict } from './protocol.js';
import { verdictOn } from './verdict.js';

const REPORT_EVERY_MS = 25;

/** Opened for the first job that reads another task's file. */
let files: FileStore | undefined;

/** Passes on the start and end of each step, and a sample of what lies between. */
function sampled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { step: '', at: 0 };
  return (progress) => {
    const at = performance.now();
    const finished = progress.total > 0 && progress.done >= progress.total;
    if (progress.step === last.step && at - last.at < REPORT_EVERY_MS && !finished) return;
    last = { step: progress.step, at };
    report(progress);
  };
}

export async function runJob(assignment: Assignment, settings: Settings, tell: (news: News) => void): Promise<Verdict> {
  const { kind, options, attempt, need, checkpoint, ...facts } = assignment;
  const run = { id: facts.task.id, attempt };
  const database = new JobDatabase(serviceConnectionConfig(settings), run, need, checkpoint?.commits ?? 0);
  const ended = new AbortController();
  const context: DatabaseJobContext = {
    ...facts,
    limits: settings.limits,
    signal: ended.signal,
    progress: sampled((progress) => ended.signal.aborted || tell({ type: 'progress', progress })),
    warn: (warning) => ended.signal.aborted || tell({ type: 'warning', warning }),
    database,
    fetchFile: async (key) => fetchFile((files ??= await openFileStore(settings)), key, facts.workFolder, ended.signal),
    checkpoint,
    async commit(work) {
      const saved = await database.commit(work);
      tell({ type: 'committed' });
      return saved;
    },
  };
  try {
    const job = (await JOBS[kind]()) as Job<object, DatabaseJobContext>;
    return { type: 'finished', outcome: await job.run(options, context) };
  } catch (error) {
    return verdictOn(error);
  } finally {
    ended.abort(); // stops whatever the job left running, since this process will run another
    void database.close();
  }
}
