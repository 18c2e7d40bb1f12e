<script setup lang="ts">
import { RefreshLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { Task } from '#contract';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import { t } from './words.js';

/** After an error, where the table was said to be may be the very fault. */
const TABLE_UNSET = { sheet: null, has_header: null, header_row: null, first_row: null, last_row: null };

const props = defineProps<{ task: Task }>();
const { busy, start } = useSuccessor(() => props.task);

/** A file that cannot be read, or holds no table at all, has no column to choose. */
const canWork = computed(() => {
  const { error_code, options } = props.task;
  if (error_code === 'no_data_rows') return Object.keys(TABLE_UNSET).some((option) => option in options);
  return error_code !== 'unreadable_file';
});

const splitAgain = (): Promise<void> =>
  start('retry', { options: { ...COLUMN_UNCHOSEN, ...(props.task.status === 'error' && TABLE_UNSET) } });
</script>

<template>
  <ElButton v-if="canWork" :icon="RefreshLeft" :loading="busy" @click="splitAgain">{{ t.again }}</ElButton>
</template>
