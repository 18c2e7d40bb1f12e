<script setup lang="ts">
import { computed } from 'vue';
import type { Change } from '#contract';
import { formatMoment } from '../i18n/format.js';
import DataTable from '../ui/DataTable.vue';
import { common } from '../ui/words.js';
import { t } from './words.js';

defineProps<{ changes: Change[] }>();

const columns = computed(() => [
  { name: 'who', title: t.who, wraps: true },
  { name: 'when', title: t.when, wideOnly: true },
  { name: 'cell', title: t.cell },
  { name: 'old', title: t.old, wraps: true },
  { name: 'new', title: t.new, wraps: true },
]);
</script>

<template>
  <DataTable :label="t.changeLog" :columns="columns" :rows="changes">
    <template #when="{ row }">{{ formatMoment(row.when) }}</template>
    <template #cell="{ row }"
      ><span class="soft wide-only">{{ row.sheet }}!</span>{{ row.cell }}</template
    >
    <template #old="{ row }"
      ><span class="soft" :title="row.old">{{ row.old || common.blank }}</span></template
    >
    <template #new="{ row }"
      ><span :title="row.new">{{ row.new || common.blank }}</span></template
    >
  </DataTable>
</template>
