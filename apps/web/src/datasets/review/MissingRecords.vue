<script setup lang="ts">
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import type { Task } from '#contract';
import MoreOptions from '../../ui/MoreOptions.vue';
import { useRetry } from '../useRetry.js';
import PagedRecords from './PagedRecords.vue';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const wasOpened = ref(false);
const { isAllowed, busy, retry } = useRetry(() => props.task);
</script>

<template>
  <MoreOptions :label="t.lacking(task.result!.missing)" @toggle="wasOpened = true">
    <PagedRecords v-if="wasOpened" :task="task" list="missing">
      <ElButton
        v-if="isAllowed && task.options.missing !== 'delete'"
        :loading="busy"
        @click="retry({ missing: 'delete', review: true })"
      >
        {{ t.reviewDeleting }}
      </ElButton>
    </PagedRecords>
  </MoreOptions>
</template>
