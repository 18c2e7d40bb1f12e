<script setup lang="ts">
import { computed } from 'vue';
import { type Action, figure } from '#contract';
import { amounts } from '../i18n/format.js';
import DataTable from '../ui/DataTable.vue';
import { t } from './words.js';

/** What a split found, to help with its question. */
defineProps<{ action: Action }>();

const columns = computed(() => [
  { name: 'file', title: t.name },
  { name: 'rows', title: t.rows, end: true },
]);
</script>

<template>
  <ul v-if="action.similar" class="bare-list findings" tabindex="0">
    <li v-for="(spellings, index) in action.similar" :key="index" class="cluster">
      <span v-for="{ key, rows } in spellings" :key="key" class="chip">
        {{ key }} <span class="soft small">{{ amounts.rows(rows) }}</span>
      </span>
    </li>
  </ul>

  <ul v-if="action.areas" class="bare-list findings" tabindex="0">
    <li v-for="{ sheet, range, sample } in action.areas" :key="sheet + range" class="cluster">
      <strong>{{ sheet }} {{ range }}</strong>
      <span v-for="(text, index) in sample" :key="index" class="chip">{{ text }}</span>
    </li>
  </ul>

  <template v-if="action.plan">
    <DataTable class="plan" :label="t.parts" :columns="columns" :rows="action.plan.parts">
      <template #rows="{ row }">{{ figure(row.rows) }}</template>
    </DataTable>
    <p v-if="action.plan.files > action.plan.parts.length" class="soft small">
      {{ t.more(action.plan.files - action.plan.parts.length) }}
    </p>
  </template>
</template>

<style scoped>
.findings,
.plan {
  max-height: 300px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 10px;
}
li {
  padding: 10px 14px;
}
li + li {
  border-top: 1px solid var(--line);
}
strong {
  margin-right: 8px;
  font-weight: 600;
}
.chip {
  padding: 2px 10px;
  border-radius: 6px;
  background: var(--sunken);
  overflow-wrap: anywhere;
}
</style>
