<script setup lang="ts">
import { useSessionStorage } from '@vueuse/core';
import { ElSkeleton } from 'element-plus';
import { computed, watchEffect } from 'vue';
import RecipeList from '../delivery/RecipeList.vue';
import type { SplitPurpose } from '../start/purposes.js';
import { isActive } from '../tasks/connection/store.js';
import TaskPanel from '../tasks/TaskPanel.vue';
import UploadError from '../tasks/UploadError.vue';
import UploadProgress from '../tasks/UploadProgress.vue';
import FileDrop from '../ui/FileDrop.vue';
import PageHeading from '../ui/PageHeading.vue';
import { common } from '../ui/words.js';
import { pageWords } from './purpose-words.js';
import SplitWelcome from './SplitWelcome.vue';
import { useCurrentSplit } from './useCurrentSplit.js';
import { t } from './words.js';

const props = defineProps<{ purpose: SplitPurpose }>();
const { task: latest, known, upload } = useCurrentSplit();

// A split under way shows under each purpose. Its result stays where it was last worked on, and leaves the others free.
const workedOn = useSessionStorage('sheetmill.purpose', { taskId: '', purpose: 'split' });
watchEffect(() => {
  if (latest.value && isActive(latest.value)) workedOn.value = { taskId: latest.value.task_id, purpose: props.purpose };
});
const task = computed(() => {
  const { taskId, purpose } = workedOn.value;
  return (latest.value?.task_id === taskId ? purpose : 'split') === props.purpose ? latest.value : undefined;
});

const locked = computed(() => Boolean(upload.file ?? (task.value && isActive(task.value))));
// Whoever cancelled wants to start afresh.
const shown = computed(() => (task.value?.status === 'cancelled' ? undefined : task.value));

function split(file: File): void {
  if (!locked.value) void upload.send(file);
}
</script>

<template>
  <PageHeading :title="pageWords[purpose].title" :lead="pageWords[purpose].lead">
    <template v-if="shown || upload.file" #default>
      <FileDrop compact :locked-because="locked ? t.locked : undefined" @file="split" />
    </template>
  </PageHeading>
  <UploadError v-model="upload.error" />

  <section v-if="upload.file" class="card"><UploadProgress :upload="upload" /></section>
  <ElSkeleton v-else-if="!known" class="card" role="status" :aria-label="common.loading" animated />
  <TaskPanel v-else-if="shown" :key="shown.task_id" :task="shown" />
  <SplitWelcome v-else :purpose="purpose" :cancelled="task" @file="split" />
  <RecipeList v-if="!locked" />
</template>
