<script setup lang="ts">
import { RefreshLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { useRouter } from 'vue-router';
import type { Task, UndoPlan } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { t as taskWords } from '../tasks/words.js';
import { confirmed } from '../ui/confirm.js';
import { notify } from '../ui/notices.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const router = useRouter();
const { run } = useAction();
const { busy, start } = useSuccessor(() => props.task);

async function askToUndo(): Promise<void> {
  const plan = await api.get<UndoPlan>(`/tasks/${props.task.task_id}/undo`);
  const { remove, restore, reinstate, release, changed_since, undone_by } = plan;
  if (undone_by) {
    const action = { label: taskWords.open, run: () => router.push(`/tasks/${undone_by}`) };
    return notify({ tone: 'info', title: t.undone, action });
  }
  if (remove + restore + reinstate + release + changed_since === 0)
    return notify({ tone: 'info', title: t.nothingToUndo });
  const effects = [
    remove && t.undoRemoves(remove),
    restore && t.undoRestores(restore),
    reinstate && t.undoReinstates(reinstate),
    release && t.undoReleases(release),
    changed_since && t.undoLeaves(changed_since),
    (props.task.parent_id ?? props.task.result?.failure_count) && t.undoOnlyThis,
  ];
  if (await confirmed({ title: t.undoTitle, text: effects.filter(Boolean).join('\n'), action: t.undo })) {
    await start('undo');
  }
}
</script>

<template>
  <ElButton
    v-if="task.result?.success_count || task.result?.deleted"
    :icon="RefreshLeft"
    :loading="busy"
    @click="run(askToUndo)"
    >{{ t.undo }}</ElButton
  >
</template>
