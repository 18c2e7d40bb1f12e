<script setup lang="ts">
import type { Task } from '#contract';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import SplitAgainButton from './SplitAgainButton.vue';
import SplitReceipt from './SplitReceipt.vue';
import { t } from './words.js';

defineProps<{ task: Task }>();
</script>

<template>
  <TaskOutcome :task="task" :download-label="t.downloadZip">
    <template #actions><SplitAgainButton :task="task" /></template>
    <SplitReceipt v-if="task.download_url" :task="task" />
  </TaskOutcome>
</template>
