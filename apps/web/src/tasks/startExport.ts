import { until } from '@vueuse/core';
import type { ExportOptions } from '#contract';
import { api, downloadUrl } from '../api/client.js';
import { started } from './commands.js';
import { isActive } from './connection/store.js';
import { useTasks } from './connection/useTasks.js';

export function download(path: string): void {
  Object.assign(document.createElement('a'), { href: downloadUrl(path), download: '' }).click();
}

/** Runs an export, and downloads its file when it is whole. A failure gets the notice that any task's does. */
export async function startExport(options: ExportOptions): Promise<void> {
  const { task, created } = await started(api.post('/exports', options));
  if (!created) return;
  const { store } = useTasks();
  const ended = await until(() => store.get(task.task_id)).toMatch((latest) => !latest || !isActive(latest));
  if (ended?.download_url) download(ended.download_url);
}
