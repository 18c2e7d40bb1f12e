<script setup lang="ts">
import { computed } from 'vue';
import type { ListedRecord, ListName } from '#contract';
import DataTable, { type Column } from '../../ui/DataTable.vue';
import { fieldLabel } from '../labels.js';
import { formatValue } from '../value.js';
import ValueChange from '../ValueChange.vue';
import { fateNames, t } from './words.js';

const props = defineProps<{ label: string; list: ListName; records: ListedRecord[]; dataset: unknown }>();

/** A changed record takes a line for each value that changes. */
const lines = computed(() =>
  props.records.flatMap((record) =>
    (props.list === 'changed' ? Object.keys(record.old) : ['']).map((field, at) => ({
      ...record,
      field,
      isFirst: at === 0,
    })),
  ),
);

const columns = computed((): Column[] => {
  const [row, record] = [
    { name: 'row', title: t.row, wideOnly: true },
    { name: 'record', title: t.record },
  ];
  const values = { name: 'values', title: t.values };
  return {
    changed: [
      row,
      record,
      { name: 'field', title: t.field },
      { name: 'old', title: t.oldValue },
      { name: 'new', title: t.newValue },
    ],
    added: [row, record, values],
    failing: [
      { ...row, wideOnly: false },
      { ...record, wideOnly: true },
      { name: 'why', title: t.reason },
    ],
    missing: [record, { ...values, wideOnly: true }, { name: 'why', title: t.outcome }],
  }[props.list];
});

const labelOf = (name: string): string => fieldLabel(props.dataset, { name });
const summaryOf = ({ values }: ListedRecord): string =>
  Object.values(values).map(formatValue).filter(Boolean).join(' · ');
</script>

<template>
  <DataTable class="records" :label="label" :columns="columns" :rows="lines">
    <template #row="{ row }">{{ row.isFirst ? row.row : '' }}</template>
    <template #record="{ row }">
      <div v-if="row.isFirst" :title="row.name">
        <p class="clipped">{{ row.key.join(' · ') }}</p>
        <p class="clipped soft small">{{ row.name }}</p>
      </div>
    </template>
    <template #field="{ row }">{{ labelOf(row.field) }}</template>
    <template #old="{ row }"><ValueChange :value="row.old[row.field]" is-old /></template>
    <template #new="{ row }"><ValueChange :value="row.values[row.field]" /></template>
    <template #values="{ row }"
      ><span :title="summaryOf(row)">{{ summaryOf(row) }}</span></template
    >
    <template #why="{ row }">
      <strong v-if="row.fate" :class="{ going: row.fate !== 'kept' }">{{ fateNames[row.fate] }}</strong>
      <p v-for="({ field, message }, index) in row.errors" :key="index" class="small why">
        <template v-if="field"
          ><strong>{{ labelOf(field) }}</strong> <ValueChange :value="row.values[field]" is-old />
        </template>
        {{ message }}
      </p>
    </template>
  </DataTable>
</template>

<style scoped>
.records {
  border: 1px solid var(--line);
  border-radius: 10px;
}
.records :deep(td) {
  padding-block: 6px;
}
.why {
  white-space: normal;
}
strong {
  font-weight: 550;
}
.going {
  color: var(--danger);
}
</style>
