import type { ExportOptions } from '#contract';
import { api } from '../api/client.js';
import { started } from '../tasks/commands.js';
import { download } from '../tasks/download.js';
import { endOf } from './endOf.js';

/** Runs an export, and downloads its file when it is whole. A failure gets the notice that any task's does. */
export async function startExport(options: ExportOptions): Promise<void> {
  const { task, created } = await started(api.post('/exports', options));
  if (!created) return;
  const ended = await endOf(task);
  if (ended?.download_url) download(ended.download_url);
}
