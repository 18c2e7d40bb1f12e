import { Refusal, text } from '#contract';
import type { TaskRow } from '#platform';

/** Carries the task that is in the way, so that the client can show it. */
export class TaskActive extends Refusal {
  constructor(readonly task: TaskRow) {
    super('task_active', text('task_active'));
  }
}
