<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import { vArrows } from '../arrows.js';
import { t } from './words.js';

const props = defineProps<{ sheets: string[]; shown: string }>();
const emit = defineEmits<{ show: [sheet: string] }>();

// Sideways only: `scrollIntoView` would also move the page.
const tabs = useTemplateRef('tabs');
watchPostEffect(() => {
  const tab = tabs.value?.children[props.sheets.indexOf(props.shown)];
  if (!tabs.value || !(tab instanceof HTMLElement)) return;
  tabs.value.scrollLeft = tab.offsetLeft - Math.max(0, tabs.value.clientWidth - tab.offsetWidth) / 2;
});
</script>

<template>
  <div ref="tabs" v-arrows class="tabs" role="group" :aria-label="t.sheets">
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
  position: relative;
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
