<script setup lang="ts">
import type { Task } from '#contract';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import FailedRows from './failures/FailedRows.vue';
import MatchAgainButton from './MatchAgainButton.vue';
import UndoButton from './UndoButton.vue';

defineProps<{ task: Task }>();
</script>

<template>
  <TaskOutcome :task="task">
    <template #actions>
      <MatchAgainButton :task="task" />
      <UndoButton :task="task" />
    </template>
    <FailedRows v-if="task.result?.failure_count" :task="task" />
  </TaskOutcome>
</template>
