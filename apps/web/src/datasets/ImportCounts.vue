<script setup lang="ts">
import { computed } from 'vue';
import type { Counts } from '#contract';
import FigureRow, { type Figure } from '../ui/FigureRow.vue';
import { t } from './words.js';

/** The `result` of an import or of its undo. */
const props = defineProps<{ counts: Counts }>();

const figures = computed((): Figure[] => {
  const { total_count, failure_count, inserted, updated, unchanged, removed, restored, reinstated, deleted } =
    props.counts;
  if ('removed' in props.counts) {
    return [
      { label: t.removed, count: removed },
      { label: t.restored, count: restored },
      ...(reinstated ? [{ label: t.reinstated, count: reinstated }] : []),
      { label: t.leftAlone, count: failure_count, tone: 'warning' },
    ];
  }
  return [
    { label: t.total, count: total_count },
    { label: t.inserted, count: inserted, tone: 'success' },
    { label: t.updated, count: updated, tone: 'info' },
    { label: t.unchanged, count: unchanged },
    ...(deleted ? [{ label: t.deleted, count: deleted, tone: 'warning' as const }] : []),
    { label: t.failed, count: failure_count, tone: 'danger' },
  ];
});
</script>

<template>
  <FigureRow v-if="counts.total_count || counts.deleted" :figures="figures" />
</template>
