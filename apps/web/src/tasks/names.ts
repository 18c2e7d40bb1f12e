import { type Status, STATUS_NAMES, type Task } from '#contract';
import { datasetTitle } from '../datasets/labels.js';
import { wordFor, words } from '../i18n/words.js';
import { KIND_VIEWS, viewsOf } from '../kinds.js';
import type { Tone } from '../ui/tone.js';

export const statusNames = words(STATUS_NAMES);

export const STATUS_TONES: Record<Status, Tone> = {
  queued: 'neutral',
  running: 'info',
  action_required: 'info',
  success: 'success',
  partial_success: 'warning',
  error: 'danger',
  interrupted: 'danger',
  cancelled: 'neutral',
};

export const kindNames = words(Object.fromEntries(Object.entries(KIND_VIEWS).map(([kind, { name }]) => [kind, name])));

/** It ran to its end, perhaps with some failures. */
export const hasFinished = ({ status }: Task): boolean => status === 'success' || status === 'partial_success';

export const taskPath = (task: Task): string => `/tasks/${task.task_id}`;

export const datasetOf = (task: Task): string | undefined =>
  typeof task.options.dataset === 'string' ? task.options.dataset : undefined;

/** Its kind's own name for it, or its file, or for a task without one, its dataset. */
export function subjectOf(task: Task): string {
  const dataset = datasetOf(task);
  const own = viewsOf(task).subject?.(task);
  return own ?? task.file_name ?? (dataset ? datasetTitle(dataset) : wordFor(kindNames, task.kind));
}

/** How far its current step is, from 0 to 100, where that is known. */
export const percentOf = ({ status, done, total }: Task): number | undefined =>
  status === 'running' && total > 0 ? Math.floor((done / total) * 100) : undefined;
