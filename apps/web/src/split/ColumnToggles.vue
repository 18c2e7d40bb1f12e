<script setup lang="ts">
import { Check, Close } from '@element-plus/icons-vue';
import type { ColumnSummary } from '#contract';
import { vArrows } from '../ui/arrows.js';
import { t } from './words.js';

defineProps<{ columns: ColumnSummary[]; leftOut: string[] }>();
const emit = defineEmits<{ wish: [letter: string, leaveOut: boolean] }>();
</script>

<template>
  <div class="stack toggles" role="group" :aria-label="t.columnsSent">
    <p class="small">
      <strong>{{ t.columnsSent }}</strong> <span class="soft">{{ t.columnsSentHint }}</span>
    </p>
    <div v-arrows class="cluster">
      <button
        v-for="{ letter, title, hidden } in columns"
        :key="letter"
        type="button"
        role="switch"
        :aria-checked="!leftOut.includes(letter)"
        @click="emit('wish', letter, !leftOut.includes(letter))"
      >
        <component :is="leftOut.includes(letter) ? Close : Check" aria-hidden="true" />
        <span class="clipped title">{{ title || letter }}</span>
        <span v-if="hidden" class="mark">{{ t.hidden }}</span>
      </button>
    </div>
    <p v-if="columns.some(({ letter, hidden }) => hidden && !leftOut.includes(letter))" class="small caution">
      {{ t.hiddenTravels }}
    </p>
  </div>
</template>

<style scoped>
.toggles,
.cluster {
  gap: 6px;
}
.cluster {
  max-height: 140px;
  overflow-y: auto;
}
strong {
  font-weight: 600;
}
button {
  display: flex;
  align-items: center;
  gap: 5px;
  max-width: 240px;
  padding: 4px 10px 4px 8px;
  border: 1px solid var(--line-strong);
  border-radius: 14px;
  outline-offset: -2px;
  background: var(--surface);
  color: inherit;
  font: inherit;
  font-size: 13px;
  cursor: pointer;
}
svg {
  flex: none;
  width: 12px;
  color: var(--accent);
}
[aria-checked='false'] {
  border-style: dashed;
  background: var(--sunken);
}
[aria-checked='false'] :is(svg, .title) {
  color: var(--ink-soft);
  text-decoration: line-through;
}
.mark,
.caution {
  flex: none;
  color: var(--warning);
}
</style>
