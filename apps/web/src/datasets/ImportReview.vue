<script setup lang="ts">
import { computed } from 'vue';
import type { ImportReview } from '#contract';
import DataTable from '../ui/DataTable.vue';
import FigureRow, { type Figure } from '../ui/FigureRow.vue';
import { common } from '../ui/words.js';
import { fieldLabel } from './labels.js';
import { formatValue } from './value.js';
import { t } from './words.js';

const props = defineProps<{ review: ImportReview; dataset: unknown }>();

const figures = computed((): Figure[] => [
  { label: t.toInsert, count: props.review.inserted, tone: 'success' },
  { label: t.toUpdate, count: props.review.updated, tone: 'info' },
  { label: t.unchanged, count: props.review.unchanged },
  { label: t.toFail, count: props.review.failure_count, tone: 'danger' },
]);

/** A line for each updated field, and one for each new record. */
const lines = computed(() =>
  props.review.changes.flatMap(({ row, key, change, fields }) => {
    const record = { row, record: key.join(' · ') };
    if (change === 'insert') {
      const values = fields.map((field) => formatValue(field.new)).filter(Boolean);
      return { ...record, change: t.inserted, old: '', new: values.join(' · ') };
    }
    return fields.map((field) => ({
      ...record,
      change: fieldLabel(props.dataset, field),
      old: formatValue(field.old) || common.blank,
      new: formatValue(field.new) || common.blank,
    }));
  }),
);

const columns = computed(() => [
  { name: 'row', title: t.row },
  { name: 'record', title: t.record, wideOnly: true },
  { name: 'change', title: t.change },
  { name: 'old', title: t.oldValue },
  { name: 'new', title: t.newValue },
]);
</script>

<template>
  <FigureRow :figures="figures" />
  <template v-if="lines.length > 0">
    <h3>{{ t.someChanges }}</h3>
    <DataTable class="changes" :label="t.someChanges" :columns="columns" :rows="lines">
      <template #old="{ row }">
        <del v-if="row.old" class="tone-danger" :title="row.old">{{ row.old }}</del>
      </template>
      <template #new="{ row }">
        <ins class="tone-success" :title="row.new">{{ row.new }}</ins>
      </template>
    </DataTable>
  </template>
</template>

<style scoped>
.changes {
  max-height: 320px;
  border: 1px solid var(--line);
  border-radius: 10px;
}
del,
ins {
  padding: 2px 6px;
  border-radius: 5px;
  background: var(--tint);
  color: var(--tone);
}
ins {
  text-decoration: none;
}
</style>
