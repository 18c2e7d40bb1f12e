import { text as readText } from 'node:stream/consumers';
import { Inject, Injectable } from '@nestjs/common';
import { isPaced, text, type Text, needOf } from '#contract';
import {
  beatMs,
  Broker,
  Database,
  extraFilesOf,
  FileStore,
  MissingFileError,
  outlast,
  OwnerAccess,
  repeat,
  RunRepository,
  SETTINGS,
  type Settings,
  type TaskRow,
} from '#platform';
import { fetchFile } from '../job-process/fetch-file.js';
import type { Assignment, News } from '../job-process/protocol.js';
import { OwnerBarred, verdictOn } from '../job-process/verdict.js';
import { JobPool } from './job-pool.js';
import type { RunResult } from './job-process.js';
import { ProgressSaver } from './progress-saver.js';
import { type RunTrail, Settlement } from './settlement.js';
import { WorkFolders } from './work-folders.js';

/** Why a run was cut short. */
type Interruption = 'taken_away' | 'timed_out' | 'worker_stopping';

/** Takes one claimed task through its run: keeps the lease, runs the job in a child process, records the end. */
@Injectable()
export class TaskRunner {
  private readonly running = new Set<AbortController>();

  constructor(
    private readonly database: Database,
    private readonly runs: RunRepository,
    private readonly pool: JobPool,
    private readonly workFolders: WorkFolders,
    private readonly settlement: Settlement,
    private readonly access: OwnerAccess,
    private readonly files: FileStore,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  get runCount(): number {
    return this.running.size;
  }

  async run(task: TaskRow): Promise<void> {
    const control = new AbortController();
    const { signal } = control;
    const letGo = this.hold(task, control);
    const trail: RunTrail = { warnings: [] };
    try {
      const bar = await outlast(() => this.access.barToRunning(task), signal);
      if (bar) throw new OwnerBarred(bar);
      await this.workFolders.within(task, async (folder) => {
        const result = await this.execute(await this.assign(task, folder, signal), task, trail, signal);
        if (result.type === 'died') signal.throwIfAborted(); // we killed it
        await this.settlement.settle(task, result, trail, signal);
      });
    } catch (error) {
      if (signal.aborted) await this.endInterrupted(task, signal, trail);
      else await this.settlement.settle(task, verdictOn(error), trail, signal);
    } finally {
      letGo();
    }
  }

  /** Kills the running jobs, and puts their tasks back in the queue. */
  handBackAll(): void {
    for (const control of this.running) control.abort('worker_stopping' satisfies Interruption);
  }

  /** Renews the lease, and aborts the run when the task is lost or its time is up. Gives a function that lets go. */
  private hold(task: TaskRow, control: AbortController): () => void {
    const interrupt = (reason: Interruption): void => control.abort(reason);
    const renew = async (): Promise<void> => {
      if (!(await this.runs.renew(task))) interrupt('taken_away');
    };
    const stopRenewing = repeat('Renewing a lease', beatMs(this.settings), renew);
    // The message is only a hint, and may be about an earlier attempt: the row decides.
    const unsubscribe = this.broker.subscribe('stopped', (id) => id === task.id && void renew().catch(() => undefined));
    const timeLimit = isPaced(task.kind)
      ? undefined
      : setTimeout(() => interrupt('timed_out'), this.settings.limits.runMs);
    this.running.add(control);
    return () => {
      stopRenewing();
      unsubscribe();
      clearTimeout(timeLimit);
      this.running.delete(control);
    };
  }

  private async assign(task: TaskRow, workFolder: string, signal: AbortSignal): Promise<Assignment> {
    const { input_key, password_key, checkpoint, result } = task;
    const fetchInput = (key: string): Promise<string> => fetchFile(this.files, key, workFolder, signal);
    const extraFiles = input_key ? await outlast(() => extraFilesOf(this.database, task.id), signal) : [];
    const extraInputs = [];
    for (const { role, key, name } of extraFiles) extraInputs.push({ role, name, path: await fetchInput(key) });
    // A restored backup has no passwords, so the job asks again.
    const fetchPassword = (key: string): Promise<string | undefined> =>
      this.files.get(key).then(readText, (error: unknown) => {
        if (!(error instanceof MissingFileError)) throw error;
        return undefined;
      });
    return {
      kind: task.kind,
      options: {
        ...task.options,
        password: password_key ? await outlast(() => fetchPassword(password_key), signal) : undefined,
      },
      input: { path: input_key ? await fetchInput(input_key) : '', name: task.file_name ?? '' },
      extraInputs,
      workFolder,
      language: task.language,
      task: { id: task.id, parentId: task.parent_id, ownerName: task.owner_name },
      attempt: task.attempt,
      need: needOf(task),
      checkpoint: checkpoint && { ...checkpoint, result: result ?? {} },
    };
  }

  private execute(assignment: Assignment, task: TaskRow, trail: RunTrail, signal: AbortSignal): Promise<RunResult> {
    signal.throwIfAborted();
    const saver = new ProgressSaver((progress) => this.runs.saveProgress(task, progress));
    const isNew = (warning: Text): boolean => trail.warnings.every(({ code }) => code !== warning.code);
    const onNews = (news: News): void => {
      if (news.type === 'progress') saver.report(news.progress);
      else if (news.type === 'committed') this.broker.publish('task', task.id);
      else if (isNew(news.warning)) trail.warnings.push(news.warning);
    };
    return this.pool.lend(async (child) => {
      const kill = (): void => child.kill();
      signal.addEventListener('abort', kill);
      const result = await child.run(assignment, onNews);
      signal.removeEventListener('abort', kill);
      trail.progress = saver.stop();
      return result;
    });
  }

  private async endInterrupted(task: TaskRow, signal: AbortSignal, trail: RunTrail): Promise<void> {
    const reason = signal.reason as Interruption;
    if (reason === 'worker_stopping') await this.runs.release(task);
    if (reason !== 'timed_out') return;
    const message = text('timed_out', { seconds: this.settings.limits.runMs / 1000 });
    await this.settlement.settle(task, { type: 'failed', errorCode: 'timed_out', message }, trail, signal);
  }
}
