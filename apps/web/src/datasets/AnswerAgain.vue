<script setup lang="ts">
import { useRouter } from 'vue-router';
import type { Task, TaskFiles, UndoPlan } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { started } from '../tasks/commands.js';
import { taskPath } from '../tasks/names.js';
import EarlierAnswers from '../tasks/questions/EarlierAnswers.vue';
import { confirmed } from '../ui/confirm.js';
import { dismiss } from '../ui/notices.js';
import { endOf } from './endOf.js';
import { useFixes } from './failures/useFixes.js';
import { mayImportInto } from './labels.js';
import { effectsOf, undoes } from './undo-plan.js';
import { t } from './words.js';

/** The answers of an import that has ended. To change one, what it wrote is undone first. */
const props = defineProps<{ task: Task }>();
const router = useRouter();
const { busy, run } = useAction();
const { task_id: id, options } = props.task;
const fixes = useFixes(id);

/** Its retries read the file by the same answers, so they are undone too, the latest first. */
async function undosNeeded(): Promise<{ importId: string; plan: UndoPlan }[]> {
  const { tasks } = await api.get<TaskFiles>(`/tasks/${id}/files`);
  const written = tasks.filter(({ loses_undo }) => loses_undo).reverse();
  const undos = await Promise.all(
    written.map(async ({ task_id }) => ({
      importId: task_id,
      plan: await api.get<UndoPlan>(`/tasks/${task_id}/undo`),
    })),
  );
  return undos.some(({ plan }) => undoes(plan)) ? undos : [];
}

/** False if it did not get to its end, which its own notice then says. */
async function undo(importId: string): Promise<boolean> {
  const { task, created } = await started(api.post(`/tasks/${importId}/undo`));
  const ended = created ? await endOf(task) : undefined;
  if (ended?.status === 'success') dismiss(task.task_id);
  return ended?.status === 'success' || ended?.status === 'partial_success' || ended?.error_code === 'all_rows_failed';
}

async function answerAgain(back_to: number): Promise<void> {
  const undos = await undosNeeded();
  if (undos.length > 0) {
    // What an earlier one's undo will do is known only once the later ones are undone.
    const effects = undos.length === 1 ? effectsOf(undos[0].plan) : [t.undoAll(undos.length)];
    const text = [...effects, t.answerAgainText].join('\n');
    if (!(await confirmed({ title: t.answerAgainTitle, text, action: t.answerAgain }))) return;
  }
  for (const { importId } of undos) if (!(await undo(importId))) return;

  // Records may have changed since the first time, so nothing is overwritten or deleted unseen.
  const needsReview = undos.length > 0 || props.task.result?.success_count || options.missing === 'delete';
  const anew = needsReview ? { all_rows: true, review: true, missing: options.missing } : {};
  const request = { back_to, options: anew, fixes: fixes.list.value, replacements: fixes.replacements.value };
  const { task, created } = await started(api.post(`/tasks/${id}/retry`, request));
  if (!created) return;
  fixes.clear();
  if (router.currentRoute.value.params.id === id) await router.push(taskPath(task));
}
</script>

<template>
  <EarlierAnswers
    v-if="mayImportInto(options.dataset) && !task.expired && !task.withheld"
    :task="task"
    :busy="busy"
    @change="(index) => run(() => answerAgain(index))"
  />
</template>
