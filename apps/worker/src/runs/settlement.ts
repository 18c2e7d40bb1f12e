import { stat } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { type JobOutcome, type Question, text, type Text, wordingOf } from '#contract';
import {
  afterSlip,
  type Ending,
  FileStore,
  log,
  outlast,
  OwnerAccess,
  resultKeyOf,
  RunRepository,
  TaskRepository,
  type TaskRow,
} from '#platform';
import type { RunResult } from './job-process.js';
import type { Figures } from './progress-saver.js';

type Failure = Omit<Extract<RunResult, { type: 'failed' }>, 'type'>;

/** What a run gathered on its way. */
export interface RunTrail {
  warnings: Text[];
  progress?: Figures;
}

/** Writes how a run ended to its task. It waits out an outage, since the work is done and would be a pity to redo. */
@Injectable()
export class Settlement {
  constructor(
    private readonly runs: RunRepository,
    private readonly tasks: TaskRepository,
    private readonly access: OwnerAccess,
    private readonly files: FileStore,
  ) {}

  async settle(task: TaskRow, result: RunResult, trail: RunTrail, signal: AbortSignal): Promise<void> {
    switch (result.type) {
      case 'finished':
        return this.finish(task, result.outcome, trail, signal);
      case 'asked':
        return this.ask(task, result.question, trail.warnings);
      case 'failed':
        return this.fail(task, result, trail.warnings);
      case 'barred':
        return outlast(() => this.access.cancel(task.id, result.bar));
      case 'died':
        return outlast(() => this.runs.lose(task));
    }
  }

  private async fail(task: TaskRow, { errorCode, message, cause }: Failure, warnings: Text[] = []): Promise<void> {
    // Read again, since the run may have written rows.
    const stored = task.fallback && (await outlast(() => this.tasks.find(task.id)));
    const before = stored && afterSlip(stored, errorCode, message);
    if (before) return outlast(() => this.runs.fallBack(task, before));

    const counted = await outlast(() =>
      this.runs.end(task, { status: 'error', error_code: errorCode, message, warnings }),
    );
    // A run whose task was taken away is bound to trip over the fence, or its missing folder.
    if (cause) log[counted ? 'error' : 'debug']({ task_id: task.id, cause }, 'A job failed');
  }

  private ask(task: TaskRow, question: Question, warnings: Text[]): Promise<void> {
    if (task.options.on_question !== 'fail') return outlast(() => this.runs.ask(task, question, warnings));
    const { option, prompt } = question;
    return this.fail(task, {
      errorCode: 'answer_needed',
      message: text('answer_needed', { option, prompt: wordingOf(prompt) }),
    });
  }

  private async finish(
    task: TaskRow,
    outcome: JobOutcome,
    { warnings, progress }: RunTrail,
    signal: AbortSignal,
  ): Promise<void> {
    const { status, message, result, file } = outcome;
    const error_code = outcome.status === 'error' ? outcome.errorCode : null;
    const ending: Ending = { status, message, result, warnings, error_code, ...progress };
    if (file) {
      const { size } = await stat(file.path);
      await outlast(() => this.files.putFile(resultKeyOf(task), file.path), signal);
      Object.assign(ending, { result_key: resultKeyOf(task), result_name: file.name, result_bytes: size });
    }
    if (await outlast(() => this.runs.end(task, ending, outcome))) return;

    // Either the task is no longer ours, or an earlier try got through and its answer was lost.
    const stored = await outlast(() => this.tasks.find(task.id));
    if (stored?.result_key !== ending.result_key) await this.files.discard(ending.result_key);
  }
}
