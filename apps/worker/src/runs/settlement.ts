import { stat } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { type ErrorCode, type JobOutcome, type Question, text, type Text, wordingOf } from '#contract';
import {
  type Ending,
  FileStore,
  log,
  outlast,
  resultKeyOf,
  RunRepository,
  TaskRepository,
  type TaskRow,
} from '#platform';
import type { RunResult } from './job-process.js';
import type { Figures } from './progress-saver.js';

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
    private readonly files: FileStore,
  ) {}

  async settle(task: TaskRow, result: RunResult, trail: RunTrail, signal: AbortSignal): Promise<void> {
    switch (result.type) {
      case 'finished':
        return this.finish(task, result.outcome, trail, signal);
      case 'asked':
        return this.ask(task, result.question);
      case 'failed':
        if (result.cause) log.error({ task_id: task.id, cause: result.cause }, 'A job failed');
        return this.fail(task, result.errorCode, result.message, trail.warnings);
      case 'died':
        return outlast(() => this.runs.lose(task));
    }
  }

  private async fail(task: TaskRow, error_code: ErrorCode, message: Text, warnings: Text[] = []): Promise<void> {
    await outlast(() => this.runs.end(task, { status: 'error', error_code, message, warnings }));
  }

  private ask(task: TaskRow, question: Question): Promise<void> {
    if (task.options.on_question !== 'fail') return outlast(() => this.runs.ask(task, question));
    const { option, prompt } = question;
    return this.fail(task, 'answer_needed', text('answer_needed', { option, prompt: wordingOf(prompt) }));
  }

  private async finish(
    task: TaskRow,
    outcome: JobOutcome,
    { warnings, progress }: RunTrail,
    signal: AbortSignal,
  ): Promise<void> {
    const { status, message, result, file, parts } = outcome;
    const error_code = outcome.status === 'error' ? outcome.errorCode : null;
    const ending: Ending = { status, message, result, warnings, error_code, ...progress };
    if (file) {
      const { size } = await stat(file.path);
      await outlast(() => this.files.putFile(resultKeyOf(task), file.path), signal);
      Object.assign(ending, { result_key: resultKeyOf(task), result_name: file.name, result_bytes: size });
    }
    if (await outlast(() => this.runs.end(task, ending, parts))) return;

    // Either the task is no longer ours, or an earlier try got through and its answer was lost.
    const stored = await outlast(() => this.tasks.find(task.id));
    if (stored?.result_key !== ending.result_key) await this.files.discard(ending.result_key);
  }
}
