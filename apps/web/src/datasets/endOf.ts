import { until } from '@vueuse/core';
import type { Task } from '#contract';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';

/** The task as it ends. Nothing, if the person has signed out by then. */
export function endOf({ task_id }: Task): Promise<Task | undefined> {
  const { store } = useTasks();
  return until(() => store.get(task_id)).toMatch((latest) => !latest || !isActive(latest));
}
