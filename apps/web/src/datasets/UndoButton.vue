<script setup lang="ts">
import { RefreshLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { Task, UndoPlan } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { confirmed } from '../ui/confirm.js';
import { notify } from '../ui/notices.js';
import { mayImportInto } from './labels.js';
import { effectsOf, undoes } from './undo-plan.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { run } = useAction();
const { busy, start } = useSuccessor(() => props.task);

const mayUndo = computed(() => {
  const { kind, result, options } = props.task;
  return kind === 'import' && Boolean(result?.success_count || result?.deleted) && mayImportInto(options.dataset);
});
const fetchPlan = (): Promise<UndoPlan> => api.get(`/tasks/${props.task.task_id}/undo`);
const plan = useLoad(async () => (mayUndo.value ? fetchPlan() : undefined));

async function askToUndo(): Promise<void> {
  plan.data = await fetchPlan();
  if (!undoes(plan.data)) return notify({ tone: 'info', title: t.nothingToUndo });
  const effects = [
    ...effectsOf(plan.data),
    (props.task.parent_id ?? props.task.result?.failure_count) && t.undoOnlyThis,
  ];
  if (await confirmed({ title: t.undoTitle, text: effects.filter(Boolean).join('\n'), action: t.undo })) {
    await start('undo');
  }
}
</script>

<template>
  <ElButton v-if="mayUndo && undoes(plan.data)" :icon="RefreshLeft" :loading="busy" @click="run(askToUndo)">{{
    t.undo
  }}</ElButton>
</template>
