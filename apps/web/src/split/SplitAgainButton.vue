<script setup lang="ts">
import { RefreshLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import type { Task } from '#contract';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { busy, start } = useSuccessor(() => props.task);

function splitAgain(): Promise<void> {
  // After an error, where the table was said to be may be the very fault.
  const table = props.task.status === 'error' && {
    sheet: null,
    has_header: null,
    header_row: null,
    first_row: null,
    last_row: null,
  };
  return start('retry', { options: { ...COLUMN_UNCHOSEN, ...table } });
}
</script>

<template>
  <ElButton :icon="RefreshLeft" :loading="busy" @click="splitAgain">{{ t.again }}</ElButton>
</template>
