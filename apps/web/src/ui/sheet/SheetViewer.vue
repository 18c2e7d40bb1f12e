<script setup lang="ts">
import { ElCheckbox } from 'element-plus';
import { computed } from 'vue';
import type { ColumnSummary, Preview } from '#contract';
import { optionNames } from '../../tasks/option-names.js';
import SlipNote from '../../tasks/questions/SlipNote.vue';
import ProgressBar from '../ProgressBar.vue';
import { common } from '../words.js';
import { rowRuns } from './layout.js';
import RowField from './RowField.vue';
import SheetGrid from './SheetGrid.vue';
import SheetTabs from './SheetTabs.vue';
import { t } from './words.js';

/** A sheet with its tabs, where the person can correct which table is read. The slot says what the marked rows mean. */
const props = defineProps<{
  preview: Preview;
  busy: boolean;
  pickable?: ColumnSummary[];
  picked?: string[];
  leftOut?: string[];
}>();
const emit = defineEmits<{
  pick: [column: ColumnSummary, alongside: boolean];
  revise: [options: Record<string, unknown>];
}>();

// Row numbers that were given for one table say nothing of another.
const ROWS_UNSET = { has_header: null, header_row: null, first_row: null, last_row: null };

const revise = (options: Record<string, unknown>): void => emit('revise', { ...ROWS_UNSET, ...options });

const moveHeader = (row: number | null): void => revise({ sheet: props.preview.sheet, header_row: row });

const marks = computed(() =>
  (['group', 'skipped', 'doubtful'] as const)
    .map((role) => ({ role, runs: rowRuns(props.preview, [role]) }))
    .filter(({ runs }) => runs.length > 0),
);
</script>

<template>
  <div class="viewer" :class="{ busy }">
    <SheetGrid
      :key="preview.sheet"
      :preview="preview"
      :pickable="pickable"
      :picked="picked"
      :left-out="leftOut"
      header-movable
      @pick="(column, alongside) => emit('pick', column, alongside)"
      @header="moveHeader"
    />
    <ProgressBar v-if="busy" class="waiting" :label="common.loading" />
    <SheetTabs :sheets="preview.sheets" :shown="preview.sheet" @show="revise({ sheet: $event })" />
    <div class="cluster soft small legend">
      <label class="cluster">
        {{ optionNames.header_row }}
        <RowField :row="preview.header_row" :busy="busy" size="small" @change="moveHeader" />
      </label>
      <ElCheckbox
        :model-value="preview.header_row === null"
        :disabled="busy"
        size="small"
        @change="revise({ sheet: preview.sheet, has_header: !$event })"
      >
        {{ t.noHeader }}
      </ElCheckbox>
      <span>{{ t.headerHint }}</span>
    </div>
    <SlipNote :fields="['sheet', 'header_row', 'has_header']" class="legend" />
    <p class="cluster soft small legend">
      <span v-if="$slots.default" class="mark common"><slot /></span>
      <span v-for="{ role, runs } in marks" :key="role" class="mark" :class="role">{{ t[role](runs) }}</span>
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
.legend {
  gap: 2px 20px;
  margin-top: 10px;
}
.legend + .legend {
  margin-top: 4px;
}
.el-input {
  width: 76px;
}
.common {
  --tone: var(--info);
  --tint: var(--info-tint);
}
.group {
  --tone: var(--accent);
  --tint: var(--accent-tint);
}
.skipped {
  --tone: var(--line-strong);
  --tint: var(--sunken);
}
.doubtful {
  --tone: var(--warning);
  --tint: var(--warning-tint);
}
.mark::before {
  content: '';
  display: inline-block;
  width: 14px;
  height: 14px;
  margin-right: 6px;
  background: var(--tint);
  box-shadow: inset 3px 0 var(--tone);
  vertical-align: -2px;
}
</style>
