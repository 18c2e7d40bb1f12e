<script setup lang="ts">
import { isTerminal, type Task, type TaskFiles } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { formatMoment } from '../i18n/format.js';
import { wordFor } from '../i18n/words.js';
import { confirmed } from '../ui/confirm.js';
import { notify } from '../ui/notices.js';
import { common } from '../ui/words.js';
import { deleteFiles } from './commands.js';
import { useTasks } from './connection/useTasks.js';
import { kindNames, statusNames } from './names.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { run } = useAction();
const { store } = useTasks();

const lineOf = ({ task_id, kind, status, created_at, loses_undo }: TaskFiles['tasks'][number]): string =>
  [
    wordFor(kindNames, kind) + (task_id === props.task.task_id ? t.thisOne : ''),
    formatMoment(created_at),
    statusNames[status],
    loses_undo && t.undoIsLost,
  ]
    .filter(Boolean)
    .join(' · ');

async function askToDelete(): Promise<void> {
  const { tasks } = await api.get<TaskFiles>(`/tasks/${props.task.task_id}/files`);
  const active = tasks.find(({ status }) => !isTerminal(status));
  if (active) return notify({ tone: 'warning', title: t.filesInUse, text: lineOf(active), isRefusal: true });

  const others = tasks.filter(({ task_id }) => task_id !== props.task.task_id);
  const covered = others.length > 0 ? [t.deleteFilesCovers, ...tasks.map((one) => `• ${lineOf(one)}`)] : [];
  const losesUndo = tasks.some(({ loses_undo }) => loses_undo);
  const text = [t.deleteFilesText, covered.join('\n'), losesUndo && t.deleteFilesUndo].filter(Boolean).join('\n\n');
  if (!(await confirmed({ title: t.deleteFilesTitle, text, action: common.delete }))) return;
  await deleteFiles(props.task);
  // An ended task has no stream that would tell of it.
  for (const { task_id } of others) if (store.get(task_id)) store.accept(await api.get<Task>(`/tasks/${task_id}`));
}
</script>

<template>
  <button class="quiet" type="button" @click="run(askToDelete)">{{ t.deleteFiles }}</button>
</template>

<style scoped>
.quiet {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-decoration: underline;
  text-underline-offset: 3px;
  cursor: pointer;
}
</style>
