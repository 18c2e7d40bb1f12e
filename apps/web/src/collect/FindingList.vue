<script setup lang="ts">
import { computed } from 'vue';
import type { Finding } from '#contract';
import { t } from './words.js';

const props = defineProps<{ findings: Finding[] }>();
const hasSheets = computed(() => new Set(props.findings.flatMap(({ sheet }) => sheet ?? [])).size > 1);

function placeOf({ sheet, row, column, title }: Finding): string {
  const cell = t.place(row, column ?? '') + (column && title ? ` (${title})` : '');
  return [hasSheets.value && sheet, cell].filter(Boolean).join(' · ');
}
</script>

<template>
  <ul v-if="findings.length > 0" class="bare-list" :aria-label="t.findings">
    <li v-for="(finding, index) in findings" :key="index">
      <p class="small">
        <strong :class="finding.problem ? 'tone-warning' : 'tone-neutral'">{{
          finding.problem ? t.problem : t.note
        }}</strong>
        {{ placeOf(finding) }}
      </p>
      <p>{{ finding.message }}</p>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 8px 0;
  border-bottom: 1px solid var(--line);
  text-align: left;
}
strong {
  margin-right: 4px;
  color: var(--tone);
  font-weight: 600;
}
</style>
