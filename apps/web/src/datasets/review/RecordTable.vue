<script setup lang="ts">
import { computed } from 'vue';
import type { FieldType, ListedRecord, ListName } from '#contract';
import DataTable, { type Column } from '../../ui/DataTable.vue';
import { datasetNamed, fieldLabel, fieldNamed } from '../labels.js';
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
    added: [row, { ...record, wideOnly: true }, values],
    failing: [
      { ...row, wideOnly: false },
      { ...record, wideOnly: true },
      { name: 'why', title: t.reason },
    ],
    missing: [record, { ...values, wideOnly: true }, { name: 'why', title: t.outcome }],
  }[props.list];
});

const labelOf = (name: string): string => fieldLabel(props.dataset, { name });
const typeOf = (name?: string): FieldType | undefined => fieldNamed(props.dataset, name)?.type;
const keyOf = ({ key }: ListedRecord): string =>
  key.map((part, at) => formatValue(part, typeOf(datasetNamed(props.dataset)?.key[at]))).join(' · ');
const summaryOf = ({ values }: ListedRecord): string =>
  Object.entries(values)
    .map(([name, value]) => formatValue(value, typeOf(name)))
    .filter(Boolean)
    .join(' · ');
</script>

<template>
  <DataTable class="records" :class="list" :label="label" :columns="columns" :rows="lines">
    <template #row="{ row }">{{ row.isFirst ? row.row : '' }}</template>
    <template #record="{ row }">
      <div v-if="row.isFirst" class="record" :title="row.name">
        <p class="clipped">{{ keyOf(row) }}</p>
        <p class="clipped soft small">{{ row.name }}</p>
      </div>
    </template>
    <template #field="{ row }">{{ labelOf(row.field) }}</template>
    <template #old="{ row }"><ValueChange :value="row.old[row.field]" :type="typeOf(row.field)" is-old /></template>
    <template #new="{ row }"><ValueChange :value="row.values[row.field]" :type="typeOf(row.field)" /></template>
    <template #values="{ row }"
      ><span class="wrapping">{{ summaryOf(row) }}</span></template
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
.why,
.wrapping {
  white-space: normal;
  overflow-wrap: anywhere;
}
strong {
  font-weight: 550;
}
.going {
  color: var(--danger);
}
/* On a phone a change is a small card, so that its new value is seen whole. */
@media (max-width: 640px) {
  .changed :deep(thead),
  .changed :deep(td:first-child),
  .changed :deep(td:nth-child(2):not(:has(.record))) {
    display: none;
  }
  .changed :deep(table),
  .changed :deep(tbody) {
    display: block;
  }
  .changed :deep(tr) {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    padding: 8px 10px;
  }
  .changed :deep(tr + tr:has(.record)) {
    border-top: 1px solid var(--line);
  }
  .changed :deep(td) {
    max-width: 100%;
    padding: 2px 0;
    border: 0;
  }
  .changed :deep(td:nth-child(2)) {
    width: 100%;
  }
}
</style>
