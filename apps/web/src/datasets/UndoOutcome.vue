<script setup lang="ts">
import type { Task } from '#contract';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import FailedRows from './failures/FailedRows.vue';

defineProps<{ task: Task }>();
</script>

<template>
  <TaskOutcome :task="task">
    <FailedRows v-if="task.result?.failure_count" :task="task" />
  </TaskOutcome>
</template>
