<script setup lang="ts">
import { computed, ref } from 'vue';
import { type CombinedFile, figure, type Page, type Task } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import DataTable from '../ui/DataTable.vue';
import LoadState from '../ui/LoadState.vue';
import PageTurner from '../ui/PageTurner.vue';
import { t } from './words.js';

const PAGE_SIZE = 20;

const props = defineProps<{ task: Task }>();

// All of them, so that "rows in" is their own sum.
const files = useLoad(async () => {
  const pageAt = (page: number): Promise<Page<CombinedFile>> =>
    api.get(`/tasks/${props.task.task_id}/sources`, { page, page_size: 500 });
  const { items, total } = await pageAt(1);
  return total > items.length ? [...items, ...(await pageAt(2)).items] : items;
});
const rowsIn = computed(() => files.data?.reduce((sum, { rows }) => sum + rows, 0) ?? 0);

const page = ref(1);
const shown = computed((): Page<CombinedFile> => {
  const all = files.data ?? [];
  return {
    items: all.slice((page.value - 1) * PAGE_SIZE, page.value * PAGE_SIZE),
    total: all.length,
    page: page.value,
    page_size: PAGE_SIZE,
  };
});

const columns = computed(() => [
  { name: 'file', title: t.file, wraps: true },
  { name: 'sheet', title: t.sheet, wideOnly: true },
  { name: 'rows_left_out', title: t.leftOut, end: true, wideOnly: true },
  { name: 'rows', title: t.rows, end: true, wraps: true },
]);
</script>

<template>
  <LoadState :load="files">
    <h3>{{ t.balance(rowsIn, task.result?.rows ?? 0) }}</h3>
    <DataTable :label="t.receipt" :columns="columns" :rows="shown.items">
      <template #rows_left_out="{ row }">{{ figure(row.rows_left_out) }}</template>
      <template #rows="{ row }">{{ row.same_as ? t.copyOf(row.same_as) : figure(row.rows) }}</template>
    </DataTable>
    <PageTurner v-model="page" :of="shown" />
  </LoadState>
</template>
