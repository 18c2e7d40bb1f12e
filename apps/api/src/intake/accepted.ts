import type { Response } from 'express';
import type { Task } from '#contract';
import type { TaskRow } from '#platform';
import { viewerOf } from '../http/viewer.js';
import { presentTask, taskPath } from '../tasks/present-task.js';

/** The body of a 202, with the task's address as `Location`. */
export function accepted(task: TaskRow, response: Response): Task {
  const viewer = viewerOf(response.req);
  response.location(taskPath(task, viewer));
  return presentTask(task, viewer);
}
