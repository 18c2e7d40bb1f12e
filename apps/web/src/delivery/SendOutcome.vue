<script setup lang="ts">
import { RefreshRight } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import { hasFinished } from '../tasks/names.js';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { busy, start } = useSuccessor(() => props.task);
</script>

<template>
  <TaskOutcome :task="task">
    <template #actions>
      <ElButton
        v-if="task.status === 'partial_success' && task.result?.failed"
        :icon="RefreshRight"
        :loading="busy"
        @click="start('retry')"
      >
        {{ t.retryFailed }}
      </ElButton>
    </template>
    <p v-if="!hasFinished(task)">
      <RouterLink :to="`/tasks/${task.parent_id}`">{{ t.seeRecipients }}</RouterLink>
    </p>
  </TaskOutcome>
</template>
