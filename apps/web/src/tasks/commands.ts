import type { Priority, Task } from '#contract';
import { api } from '../api/client.js';
import { isRefusal } from '../api/problem.js';
import { useMe } from '../api/useMe.js';
import { notify } from '../ui/notices.js';
import { useTasks } from './connection/useTasks.js';

/** Options to merge into a task's own. Null removes one. */
export type Answer = Record<string, unknown>;

export const withAnswer = (options: Task['options'], answer: Answer = {}): Task['options'] =>
  Object.fromEntries(Object.entries({ ...options, ...answer }).filter(([, value]) => value !== null));

/** An admin's retry of a member's task is still the member's, and takes none of the admin's slots. */
function follow(task: Task): void {
  const { store } = useTasks();
  if (task.created_by === useMe().me.value?.name) store.acceptOwn(task);
  else store.accept(task);
}

/** Follows the task that a request creates or, if one like it is already under way, that one, and says so. */
export async function started(request: Promise<Task>): Promise<{ task: Task; created: boolean }> {
  try {
    const task = await request;
    follow(task);
    return { task, created: true };
  } catch (error) {
    if (!isRefusal(error, 'task_active') || !error.task) throw error;
    follow(error.task);
    // Not under the task's own key, or its next change of status would sweep the refusal away unread.
    const text = error.task.file_name ?? undefined;
    notify({ tone: 'warning', title: error.message, text, key: error.code, isRefusal: true });
    return { task: error.task, created: false };
  }
}

async function change(request: Promise<Task>): Promise<void> {
  const { store, catchUp } = useTasks();
  try {
    store.accept(await request);
  } catch (error) {
    if (isRefusal(error, 'wrong_status')) void catchUp();
    throw error;
  }
}

export const answerTask = (task: Task, answer: Answer): Promise<void> =>
  change(api.post(`/tasks/${task.task_id}/answer?on_error=ask`, answer));

/** `to` is an index into the task's `answers`. */
export const goBack = (task: Task, to: number): Promise<void> =>
  change(api.post(`/tasks/${task.task_id}/back`, { to }));

export const setPriority = (task: Task, priority: Priority): Promise<void> =>
  change(api.put(`/tasks/${task.task_id}/priority`, { priority }));

export const cancelTask = (task: Task): Promise<void> => change(api.post(`/tasks/${task.task_id}/cancel`));

export const deleteFiles = (task: Task): Promise<void> => change(api.delete(`/tasks/${task.task_id}/files`));
