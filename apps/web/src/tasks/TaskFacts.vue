<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import { datasetTitle } from '../datasets/labels.js';
import { formatDuration } from '../i18n/format.js';
import { datasetOf } from './names.js';
import { optionName, optionNames, optionValue } from './option-names.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();

const dataset = computed(() => datasetOf(props.task));
const facts = computed(() => {
  const { created_by, created_at, finished_at, error_code, options, task_id } = props.task;
  const chosen = Object.entries(options).filter(([option]) => option !== 'dataset');
  return [
    ...chosen.map(([option, value]) => [optionName(option), optionValue(option, value, options.dataset)]),
    [t.owner, created_by],
    [t.took, finished_at && formatDuration((Date.parse(finished_at) - Date.parse(created_at)) / 1000)],
    [t.errorCode, error_code],
    [t.taskId, task_id],
  ].filter(([, value]) => value);
});
</script>

<template>
  <section class="card stack">
    <h2>{{ t.details }}</h2>
    <dl>
      <template v-if="dataset">
        <dt>{{ optionNames.dataset }}</dt>
        <dd>
          <RouterLink :to="`/datasets/${dataset}`">{{ datasetTitle(dataset) }}</RouterLink>
        </dd>
      </template>
      <template v-if="task.parent_id">
        <dt>{{ t.follows }}</dt>
        <dd>
          <RouterLink :to="`/tasks/${task.parent_id}`">{{ t.earlierTask }}</RouterLink>
        </dd>
      </template>
      <template v-for="([name, value], index) in facts" :key="index">
        <dt>{{ name }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: fit-content(45%) minmax(0, 1fr);
  gap: 8px 24px;
}
dt {
  color: var(--ink-soft);
}
dd {
  overflow-wrap: anywhere;
}
</style>
