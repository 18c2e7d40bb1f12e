<script setup lang="ts">
import { t } from './words.js';

defineProps<{ sheets: string[]; shown: string }>();
const emit = defineEmits<{ show: [sheet: string] }>();
</script>

<template>
  <div class="tabs" role="group" :aria-label="t.sheets">
    <button
      v-for="sheet in sheets"
      :key="sheet"
      type="button"
      :aria-pressed="sheet === shown"
      @click="sheet !== shown && emit('show', sheet)"
    >
      {{ sheet }}
    </button>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
  margin: -1px 10px 0;
  overflow-x: auto;
  isolation: isolate;
}
.tabs button {
  padding: 6px 14px;
  border: 1px solid transparent;
  border-top: 0;
  border-radius: 0 0 8px 8px;
  outline-offset: -2px;
  background: none;
  color: var(--ink-soft);
  font-size: 13px;
  white-space: nowrap;
  cursor: pointer;
}
.tabs button:hover {
  color: var(--ink);
}
.tabs [aria-pressed='true'] {
  border-color: var(--line-strong);
  background: var(--surface);
  color: var(--accent);
  font-weight: 600;
}
</style>
