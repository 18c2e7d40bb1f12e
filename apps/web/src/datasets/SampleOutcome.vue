<script setup lang="ts">
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import { t } from '../tasks/words.js';

defineProps<{ task: Task }>();
</script>

<template>
  <TaskOutcome :task="task">
    <template #actions>
      <RouterLink v-if="task.status === 'success'" :to="`/admin/datasets/new?sample=${task.task_id}`">{{
        t.open
      }}</RouterLink>
    </template>
  </TaskOutcome>
</template>
