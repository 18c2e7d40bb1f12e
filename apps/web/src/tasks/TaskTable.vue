<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import { formatMoment } from '../i18n/format.js';
import { wordFor } from '../i18n/words.js';
import DataTable from '../ui/DataTable.vue';
import { kindNames, subjectOf, taskPath } from './names.js';
import StatusTag from './StatusTag.vue';
import { t } from './words.js';

const props = defineProps<{ label: string; tasks: Task[]; withOwners?: boolean }>();

const columns = computed(() => [
  { name: 'file', title: t.file },
  ...(props.withOwners ? [{ name: 'created_by', title: t.owner, wideOnly: true }] : []),
  { name: 'kind', title: t.kind, wideOnly: true },
  { name: 'status', title: t.status },
  { name: 'outcome', title: t.outcome, wideOnly: true },
  { name: 'files', title: t.files, wideOnly: true },
  { name: 'created', title: t.created, end: true, wideOnly: true },
]);

/** What a phone has no columns for. */
const noteOf = ({ kind, created_by, created_at, expired }: Task): string =>
  [wordFor(kindNames, kind), props.withOwners && created_by, formatMoment(created_at), !expired && t.filesKept]
    .filter(Boolean)
    .join(' · ');
</script>

<template>
  <DataTable :label="label" :columns="columns" :rows="tasks">
    <template #file="{ row }">
      <RouterLink :to="taskPath(row)">{{ subjectOf(row) }}</RouterLink>
      <p class="soft small narrow-only">{{ noteOf(row) }}</p>
    </template>
    <template #kind="{ row }">{{ wordFor(kindNames, row.kind) }}</template>
    <template #status="{ row }"><StatusTag :status="row.status" /></template>
    <template #outcome="{ row }">
      <span class="soft" :title="row.message">{{ row.action?.prompt ?? (row.message || row.phase) }}</span>
    </template>
    <template #files="{ row }">
      <span v-if="row.expired" class="soft">{{ t.filesGone }}</span>
      <span v-else :title="row.expires_at ? t.expires(formatMoment(row.expires_at)) : undefined">{{
        t.filesKept
      }}</span>
    </template>
    <template #created="{ row }">
      <span class="soft">{{ formatMoment(row.created_at) }}</span>
    </template>
  </DataTable>
</template>

<style scoped>
.narrow-only {
  white-space: normal;
}
@media (min-width: 641px) {
  .narrow-only {
    display: none;
  }
}
</style>
