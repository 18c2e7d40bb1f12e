<script setup lang="ts">
import type { ColumnSummary, Preview } from '#contract';
import ProgressBar from '../ProgressBar.vue';
import { common } from '../words.js';
import { rowRuns } from './layout.js';
import SheetGrid from './SheetGrid.vue';
import { t } from './words.js';

/** A sheet with its tabs, where the person can correct which table is read. The slot says what the marked rows mean. */
const props = defineProps<{ preview: Preview; busy: boolean; pickable?: ColumnSummary[]; picked?: string[] }>();
const emit = defineEmits<{
  pick: [column: ColumnSummary, alongside: boolean];
  revise: [options: Record<string, unknown>];
}>();

// Row numbers that were given for one table say nothing of another.
const ROWS_UNSET = { header_row: null, first_row: null, last_row: null };

function revise(options: Record<string, unknown>): void {
  if (!props.busy) emit('revise', { ...ROWS_UNSET, ...options });
}
</script>

<template>
  <div class="viewer" :class="{ busy }">
    <SheetGrid
      :key="preview.sheet"
      :preview="preview"
      :pickable="pickable"
      :picked="picked"
      header-movable
      @pick="(column, alongside) => emit('pick', column, alongside)"
      @header="revise({ sheet: preview.sheet, header_row: $event })"
    />
    <ProgressBar v-if="busy" class="waiting" :label="common.loading" />
    <div class="tabs" role="group" :aria-label="t.sheets">
      <button
        v-for="sheet in preview.sheets"
        :key="sheet"
        type="button"
        :aria-pressed="sheet === preview.sheet"
        @click="sheet !== preview.sheet && revise({ sheet })"
      >
        {{ sheet }}
      </button>
    </div>
    <p class="cluster soft small legend">
      <span v-if="$slots.default" class="marked"><slot /></span>
      <span>{{ preview.header_row ? t.headerHint(rowRuns(preview, ['header']).join()) : t.noHeaderHint }}</span>
    </p>
  </div>
</template>

<style scoped>
.viewer {
  position: relative;
  min-width: 0;
}
.busy .sheet {
  opacity: 0.5;
  transition: opacity 0.2s 0.15s;
}
.waiting {
  position: absolute;
  inset: 0 0 auto;
}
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
.legend {
  gap: 2px 20px;
  margin-top: 10px;
}
.marked::before {
  content: '';
  display: inline-block;
  width: 14px;
  height: 14px;
  margin-right: 6px;
  background: var(--info-tint);
  box-shadow: inset 3px 0 var(--info);
  vertical-align: -2px;
}
</style>
