<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import { formatMoment } from '../i18n/format.js';
import { wordFor } from '../i18n/words.js';
import { viewsOf } from '../kinds.js';
import DataTable from '../ui/DataTable.vue';
import { kindNames, subjectOf, taskPath } from './names.js';
import StatusTag from './StatusTag.vue';
import { t } from './words.js';

/** A task, which may begin a story, or stand for all of one kind that carried on the story above it. */
export type Line = Task & { hasChapters?: boolean; chapter?: { count: number; isLast: boolean } };

const props = defineProps<{ label: string; tasks: Line[]; withOwners?: boolean }>();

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

function outcomeOf({ action, message, phase, chapter }: Line): string {
  const outcome = action?.prompt ?? (message || phase);
  return chapter && chapter.count > 1 ? t.latest(outcome) : outcome;
}
</script>

<template>
  <DataTable :label="label" :columns="columns" :rows="tasks">
    <template #file="{ row }">
      <div v-if="row.chapter" class="chapter" :class="{ last: row.chapter.isLast }">
        <RouterLink :to="taskPath(row)">
          {{ viewsOf(row).chapter?.(row.chapter.count) ?? wordFor(kindNames, row.kind) }}
        </RouterLink>
        <p class="soft small narrow-only">{{ outcomeOf(row) }}</p>
      </div>
      <template v-else>
        <RouterLink :to="taskPath(row)" :class="{ story: row.hasChapters }">{{ subjectOf(row) }}</RouterLink>
        <p class="soft small narrow-only">{{ noteOf(row) }}</p>
      </template>
    </template>
    <template #kind="{ row }">{{ wordFor(kindNames, row.kind) }}</template>
    <template #status="{ row }"><StatusTag :status="row.status" /></template>
    <template #outcome="{ row }">
      <span class="soft" :title="row.message">{{ outcomeOf(row) }}</span>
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
.story {
  font-weight: 620;
}
/* A line runs down from the story's first task, with a dot for each chapter. */
.chapter {
  padding-left: 24px;
}
.chapter::before,
.chapter::after {
  content: '';
  position: absolute;
  display: block;
}
.chapter::before {
  inset-block: 0;
  width: 2px;
  margin-left: -19px;
  background: var(--accent-line);
}
.chapter.last::before {
  bottom: 50%;
}
.chapter::after {
  top: calc(50% - 4px);
  width: 8px;
  height: 8px;
  margin-left: -22px;
  border-radius: 50%;
  background: var(--accent);
}
:deep(td:first-child) {
  position: relative;
}
.narrow-only {
  white-space: normal;
}
@media (min-width: 641px) {
  .narrow-only {
    display: none;
  }
}
</style>
