import { useDocumentVisibility } from '@vueuse/core';
import { computed, type ComputedRef, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { Task } from '#contract';
import { viewsOf } from '../kinds.js';
import { dismiss, dismissRefusals, type Notice, notify } from '../ui/notices.js';
import { common } from '../ui/words.js';
import { isActive } from './connection/store.js';
import { useTasks } from './connection/useTasks.js';
import { download, useCheckedDownloads } from './download.js';
import { percentOf, STATUS_TONES, statusNames, subjectOf, taskPath } from './names.js';
import { notifySystem } from './system-notification.js';
import { t } from './words.js';

const headlineOf = (task: Task): string => task.action?.prompt ?? viewsOf(task).headline?.(task) ?? task.message;

function actionFor(task: Task, open: () => unknown): Notice['action'] {
  const { download_url: file } = task;
  if (task.action) return { label: t.answer, run: open };
  if (viewsOf(task).noticeDownloads && file) return { label: common.download, run: () => download(file) };
  return { label: task.result?.failure_count ? t.seeFailures : t.open, run: open };
}

/** Tells the person when a task ends or needs them, and gives the news for the tab's title. */
export function useTaskNews(): ComputedRef<string | undefined> {
  const router = useRouter();
  const { store, active, isShown } = useTasks();
  useCheckedDownloads();
  const visibility = useDocumentVisibility();
  const unseenEnd = ref<Task>();
  watch(visibility, () => (unseenEnd.value = undefined));

  store.onStatus((task) => {
    if (!isActive(task)) dismissRefusals();
    if (task.status === 'cancelled' || (isActive(task) && !task.action)) {
      // A question that has been answered is no longer news.
      if (task.status !== 'running') dismiss(task.task_id);
      return;
    }
    const open = (): unknown => router.push(taskPath(task));
    const news = { key: task.task_id, title: headlineOf(task), text: subjectOf(task) };
    if (document.hidden) {
      notifySystem(news, open);
      if (!isActive(task)) unseenEnd.value = task;
    }
    // A dataset's page shows its import only until it ends.
    const inPlainView = isShown(task.task_id) && (task.action || router.currentRoute.value.name !== 'dataset');
    if (inPlainView) dismiss(task.task_id);
    else notify({ ...news, tone: STATUS_TONES[task.status], action: actionFor(task, open) });
  });

  return computed(() => {
    if (active.value.some((task) => task.action)) return statusNames.action_required;
    const task = active.value.find(({ status }) => status === 'running') ?? active.value.at(0) ?? unseenEnd.value;
    if (!task) return undefined;
    const percent = percentOf(task);
    return `${percent === undefined ? statusNames[task.status] : `${percent}%`} · ${subjectOf(task)}`;
  });
}
