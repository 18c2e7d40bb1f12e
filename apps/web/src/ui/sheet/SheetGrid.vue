<script setup lang="ts">
import { computed } from 'vue';
import type { ColumnSummary, Preview } from '#contract';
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

// The letters are one stop for Tab, and so are the row numbers. Arrow keys move within them.
const letterStop = computed(() => props.picked?.[0] ?? props.pickable?.[0]?.letter);
const rowStop = computed(() => (rows.value.find(({ role }) => role === 'header') ?? rows.value[0])?.row);

function step(event: KeyboardEvent, by: number): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + by]?.focus();
}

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
  <div class="sheet" role="group" :aria-label="t.preview(preview.sheet)" tabindex="0">
    <table :style="{ minWidth: `${width}px` }">
      <thead @keydown.left.prevent="step($event, -1)" @keydown.right.prevent="step($event, 1)">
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
              :tabindex="letter === letterStop ? 0 : -1"
              @click="pick(index, $event)"
            >
              {{ hidden ? `${letter} · ${t.hidden}` : letter }}
            </button>
            <template v-else>{{ hidden ? `${letter} · ${t.hidden}` : letter }}</template>
          </th>
        </tr>
      </thead>
      <tbody @keydown.up.prevent="step($event, -1)" @keydown.down.prevent="step($event, 1)">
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
                :tabindex="row === rowStop ? 0 : -1"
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
