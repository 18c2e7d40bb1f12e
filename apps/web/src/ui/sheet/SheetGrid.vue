<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import type { ColumnSummary, Preview } from '#contract';
import { vArrows } from '../arrows.js';
import { type GridCell, layOut } from './layout.js';
import { t } from './words.js';

const props = defineProps<{
  preview: Preview;
  /** The columns that can be picked. */
  pickable?: ColumnSummary[];
  /** The letters of those that are. */
  picked?: string[];
  /** The letters of the columns that the result will lack. */
  leftOut?: string[];
  /** Shows no roles beside the rows. */
  unmarked?: boolean;
  /** Makes the row numbers buttons that move the header. */
  headerMovable?: boolean;
}>();
const emit = defineEmits<{ pick: [column: ColumnSummary, alongside: boolean]; header: [row: number] }>();

const rows = computed(() => layOut(props.preview));
const columns = computed(() =>
  props.preview.columns.map(({ letter, width = 10, hidden }) => ({
    letter,
    hidden,
    gone: props.leftOut?.includes(letter) ?? false,
    pixels: Math.round(Math.min(Math.max(width, hidden ? 10 : 7), 36) * 7 + 12),
    summary: props.pickable?.find((column) => column.letter === letter),
    chosen: props.picked?.includes(letter) ?? false,
  })),
);
const ROW_NUMBER_PIXELS = 46;
const width = computed(() => columns.value.reduce((sum, { pixels }) => sum + pixels, ROW_NUMBER_PIXELS));

// On a phone, the column that was chosen is often off screen. Sideways only: `scrollIntoView` would also move the page.
const sheet = useTemplateRef('sheet');
watch(
  [sheet, () => props.picked?.at(-1)],
  ([view, last]) => {
    const head = view?.querySelectorAll('thead th')[columns.value.findIndex(({ letter }) => letter === last) + 1];
    if (!view || !head || !last) return;
    const [inner, outer] = [head.getBoundingClientRect(), view.getBoundingClientRect()];
    view.scrollLeft += Math.min(inner.left - outer.left - ROW_NUMBER_PIXELS, Math.max(0, inner.right - outer.right));
  },
  { flush: 'post' },
);

function pick(index: number, event: MouseEvent): void {
  const { summary } = columns.value[index];
  if (summary) emit('pick', summary, event.ctrlKey || event.metaKey || event.shiftKey);
}

const classesOf = ({ bold, fill, column, columnSpan }: GridCell): object => ({
  bold,
  filled: fill,
  gone: columnSpan === 1 && columns.value[column].gone,
  pickable: columnSpan === 1 && columns.value[column].summary,
  picked: columnSpan === 1 && columns.value[column].chosen,
});
</script>

<template>
  <div ref="sheet" class="sheet" role="group" :aria-label="t.preview(preview.sheet)" tabindex="0">
    <table :style="{ minWidth: `${width}px` }">
      <thead v-arrows>
        <tr>
          <th class="corner" scope="col" :style="{ width: `${ROW_NUMBER_PIXELS}px` }">
            <span class="visually-hidden">{{ t.rowNumber }}</span>
          </th>
          <th
            v-for="({ letter, pixels, summary, chosen, hidden }, index) in columns"
            :key="letter"
            scope="col"
            :class="{ chosen, hidden }"
            :style="{ width: `${pixels}px` }"
          >
            <button
              v-if="summary"
              type="button"
              :aria-label="t.column(letter, summary.title)"
              :aria-pressed="chosen"
              @click="pick(index, $event)"
            >
              {{ hidden ? `${letter} · ${t.hidden}` : letter }}
            </button>
            <template v-else>{{ hidden ? `${letter} · ${t.hidden}` : letter }}</template>
          </th>
        </tr>
      </thead>
      <tbody v-arrows>
        <template v-for="{ row, role, cells, afterGap } in rows" :key="row">
          <tr v-if="afterGap" class="gap" aria-hidden="true">
            <td :colspan="columns.length + 1">⋮</td>
          </tr>
          <tr :class="unmarked ? undefined : role">
            <th scope="row">
              <button
                v-if="headerMovable && cells.some(({ text }) => text)"
                type="button"
                :title="t.makeHeader(row)"
                :aria-label="t.makeHeader(row)"
                :aria-pressed="role === 'header'"
                @click="emit('header', row)"
              >
                {{ row }}
              </button>
              <template v-else>{{ row }}</template>
            </th>
            <td
              v-for="cell in cells"
              :key="cell.column"
              :colspan="cell.columnSpan"
              :rowspan="cell.rowSpan"
              :class="classesOf(cell)"
              :style="{ textAlign: cell.align, '--color': cell.color, '--fill': cell.fill }"
              @click="cell.columnSpan === 1 && pick(cell.column, $event)"
            >
              {{ cell.text }}
            </td>
          </tr>
        </template>
      </tbody>
    </table>
  </div>
</template>

<style scoped src="./sheet.css"></style>
