import { until } from '@vueuse/core';
import type { ExportOptions } from '#contract';
import { api } from '../api/client.js';
import { started } from '../tasks/commands.js';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { download } from '../tasks/download.js';

/** Runs an export, and downloads its file when it is whole. A failure gets the notice that any task's does. */
export async function startExport(options: ExportOptions): Promise<void> {
  const { task, created } = await started(api.post('/exports', options));
  if (!created) return;
  const { store } = useTasks();
  const ended = await until(() => store.get(task.task_id)).toMatch((latest) => !latest || !isActive(latest));
  if (ended?.download_url) download(ended.download_url);
}
