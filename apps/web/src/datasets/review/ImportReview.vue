<script setup lang="ts">
import { ElRadio, ElRadioGroup } from 'element-plus';
import { computed, ref } from 'vue';
import { figure, type ImportReview, type ListedRecord, type ListName, type Task } from '#contract';
import FigureRow, { type Figure } from '../../ui/FigureRow.vue';
import { t as counts } from '../words.js';
import PagedRecords from './PagedRecords.vue';
import RecordTable from './RecordTable.vue';
import { listNames, t } from './words.js';

const props = defineProps<{ review: ImportReview; task: Task }>();
const { inserted, updated, unchanged, failure_count, missing = 0, deleted = 0, unshown = 0, changes } = props.review;

const figures = computed((): Figure[] => [
  { label: counts.toInsert, count: inserted, tone: 'success' },
  { label: counts.toUpdate, count: updated, tone: 'info' },
  { label: counts.unchanged, count: unchanged },
  ...(props.task.options.missing === 'delete'
    ? [{ label: counts.toDelete, count: deleted, tone: 'warning' as const }]
    : []),
  { label: counts.toFail, count: failure_count, tone: 'danger' },
]);

const lengths: Record<ListName, number> = { changed: updated, added: inserted, missing, failing: failure_count };
const lists = (Object.keys(lengths) as ListName[]).filter((list) => lengths[list] > 0);
const shown = ref(deleted > 0 ? 'missing' : (lists.find((list) => list !== 'missing') ?? lists.at(0)));

const news = changes.slice(0, unshown).map(({ row, key, name = '', fields }): ListedRecord => {
  const side = (which: 'old' | 'new'): ListedRecord['values'] =>
    Object.fromEntries(fields.map((field) => [field.name, field[which]]));
  return { row, key, name, values: side('new'), old: side('old'), errors: [] };
});
</script>

<template>
  <FigureRow :figures="figures" />
  <template v-if="news.length > 0">
    <h3>{{ t.news }}</h3>
    <RecordTable :label="t.news" list="changed" :records="news" :dataset="task.options.dataset" />
  </template>
  <template v-if="shown">
    <ElRadioGroup v-model="shown" class="cluster" :aria-label="t.lists">
      <ElRadio v-for="list in lists" :key="list" :value="list" border
        >{{ listNames[list] }} · {{ figure(lengths[list]) }}</ElRadio
      >
    </ElRadioGroup>
    <PagedRecords :key="shown" :task="task" :list="shown" />
  </template>
</template>

<style scoped>
.el-radio {
  margin-right: 0;
}
</style>
