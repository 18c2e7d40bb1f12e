<script setup lang="ts">
import { computed } from 'vue';
import { type ColumnSummary, figure } from '#contract';
import { vArrows } from '../ui/arrows.js';
import { common } from '../ui/words.js';
import { t } from './words.js';

const props = defineProps<{ column: ColumnSummary; short: boolean }>();
const emit = defineEmits<{ show: [key: string] }>();

const largest = computed(() => Math.max(...props.column.keys.map(({ rows }) => rows)));
const unlisted = computed(() => props.column.distinct - props.column.keys.length);
</script>

<template>
  <div class="stack groups">
    <div class="cluster spread soft small">
      <span>{{ column.sampled ? t.groupsAtLeast(column.distinct) : t.groups(column.distinct) }}</span>
      <span>{{ t.rows }}</span>
    </div>
    <ul v-arrows class="bare-list" :class="{ short }" :aria-label="column.title">
      <li v-for="{ key, rows } in column.keys" :key="key" :style="{ '--share': `${(rows / largest) * 100}%` }">
        <button type="button" :title="t.showPart(key || common.blank)" @click="emit('show', key)">
          <span class="key">{{ key || common.blank }}</span>
          <span class="figures">{{ figure(rows) }}</span>
        </button>
      </li>
    </ul>
    <p v-if="unlisted > 0 || column.sampled" class="cluster spread soft small">
      <span v-if="unlisted > 0">{{ t.more(unlisted) }}</span>
      <span v-if="column.sampled">{{ t.sampled }}</span>
    </p>
  </div>
</template>

<style scoped>
.groups,
ul {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
}
ul {
  max-height: 238px;
  overflow-y: auto;
}
.short {
  max-height: 110px;
}
li {
  position: relative;
  isolation: isolate;
}
button {
  display: flex;
  justify-content: space-between;
  gap: 12px;
  padding: 4px 9px;
  width: 100%;
  border: 0;
  border-radius: 5px;
  outline-offset: -2px;
  background: none;
  color: inherit;
  font: inherit;
  font-size: 13px;
  cursor: pointer;
}
.key {
  overflow-wrap: anywhere;
  text-align: left;
}
button:hover {
  box-shadow: inset 0 0 0 1px var(--accent);
}
li::before {
  content: '';
  position: absolute;
  inset: 0 auto 0 0;
  z-index: -1;
  width: max(var(--share), 4px);
  border-radius: 5px;
  background: var(--accent-line);
  opacity: 0.5;
}
</style>
