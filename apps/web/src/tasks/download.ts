import { useEventListener } from '@vueuse/core';
import type { Task } from '#contract';
import { api, downloadUrl } from '../api/client.js';
import { reportFailure } from '../api/useAction.js';
import { notify } from '../ui/notices.js';
import { useTasks } from './connection/useTasks.js';
import { t } from './words.js';

const taskIn = (href: string): string | undefined => /\/tasks\/([\da-f-]{36})\//.exec(href)?.[1];

/** A browser tells a page nothing of a download that fails, so the task is asked first whether it still has its files. */
async function save(href: string): Promise<void> {
  const task = await api.get<Task>(`/tasks/${taskIn(href)}`);
  useTasks().store.accept(task);
  if (task.expired || task.withheld)
    notify({ tone: 'warning', title: task.expired ? t.expired : task.message, isRefusal: true });
  else Object.assign(document.createElement('a'), { href, download: '' }).click();
}

export const download = (path: string): void => void save(downloadUrl(path)).catch(reportFailure);

/** Does the same for every link to a task's file. */
export function useCheckedDownloads(): void {
  useEventListener('click', (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[download]');
    if (!link || !taskIn(link.href) || event.defaultPrevented) return;
    event.preventDefault();
    void save(link.href).catch(reportFailure);
  });
}
