<script setup lang="ts">
import { ElButton } from 'element-plus';
import type { Task } from '#contract';
import { useRetry } from './useRetry.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { isAllowed, busy, retry } = useRetry(() => props.task);

function matchAgain(): Promise<void> {
  // The records that got in are then updated, which nobody has agreed to yet.
  const update = Boolean(props.task.result?.success_count) && { update_existing: true, review: true };
  return retry({ show_mapping: true, ...update });
}
</script>

<template>
  <ElButton v-if="isAllowed && task.result?.total_count" :loading="busy" @click="matchAgain">{{
    t.matchAgain
  }}</ElButton>
</template>
