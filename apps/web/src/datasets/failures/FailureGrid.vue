<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus';
import { computed, onMounted, useId, useTemplateRef, watch } from 'vue';
import type { Failure, FailureColumn, FailurePage } from '#contract';
import { headerOf, isDuplicate } from './rows.js';
import type { Fixes } from './useFixes.js';
import { t } from './words.js';

/** Without `fixes` it is only to read. */
const props = defineProps<{ label: string; failures: FailurePage; fixes?: Fixes }>();
/** `passed`: Enter has gone past the last bad cell. */
const emit = defineEmits<{ dismiss: [row: number]; passed: [] }>();
const id = useId();
const grid = useTemplateRef('grid');

const MOST_LINES = 4;

const original = (failure: Failure, { field, letter }: FailureColumn): string =>
  (field ? failure.values[field.name] : failure.others[letter ?? '']) ?? '';

/** In characters, a Chinese one counting for two. */
const lengthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** A field that the file has no column for is worth the room only where it is at fault. */
const matters = (column: FailureColumn): boolean =>
  !props.fixes ||
  column.letter !== null ||
  props.failures.items.some((failure) => isBad(failure, column) || original(failure, column));

/** The columns at fault follow the first field, where they are in view. Cells that have moved are best seen in the file's order. */
function inOrder(all: FailureColumn[]): FailureColumn[] {
  const { items } = props.failures;
  if (items.some(hasExtraCell)) return all;
  const first = all.findIndex(({ field }) => field);
  const comesEarly = (column: FailureColumn, at: number): boolean =>
    at <= first || items.some((failure) => isBad(failure, column));
  return [...all.filter(comesEarly), ...all.filter((column, at) => !comesEarly(column, at))];
}

const columns = computed(() =>
  inOrder(props.failures.columns.filter(matters)).map((column) => {
    const lines = props.failures.items.flatMap((failure) => original(failure, column).split('\n', MOST_LINES));
    return {
      ...column,
      title: headerOf(column),
      width: `${Math.min(Math.max(...lines.map(lengthOf), 6), 28) + 3.5}ch`,
    };
  }),
);

function isBad(failure: Failure, column: FailureColumn): boolean {
  if (column.field) return failure.errors.some(({ field }) => field === column.field?.name);
  const isPastHeader = column.title === '' && original(failure, column) !== '';
  return isPastHeader && failure.errors.some(({ field }) => field === null);
}

const hasExtraCell = (failure: Failure): boolean =>
  failure.errors.some(({ field, code }) => field === null && code === 'invalid_format');

const typed = (failure: Failure, { field }: FailureColumn): string | undefined =>
  field ? props.fixes?.typed(failure, field.name) : undefined;

const shown = (failure: Failure, column: FailureColumn): string => typed(failure, column) ?? original(failure, column);

const titleOf = (field: string | null): string | undefined =>
  columns.value.find((column) => column.field?.name === field)?.title;

/** An `input` would drop line breaks, but only it can offer choices. */
const hasChoices = (failure: Failure, column: FailureColumn): boolean =>
  Boolean(column.field?.choices) && !original(failure, column).includes('\n');
const linesOf = (failure: Failure, column: FailureColumn): number =>
  shown(failure, column).split('\n', MOST_LINES).length;

const cellId = ({ row }: Failure, field?: string | null): string =>
  `${id}-${row}-${columns.value.findIndex((column) => column.field?.name === field)}`;
const goTo = (failure: Failure, field: string | null): void => document.getElementById(cellId(failure, field))?.focus();

function showFirstBadCell(): void {
  const [cell, reasons] = ['.bad', '.reasons'].map((name) => grid.value?.querySelector(name)?.getBoundingClientRect());
  if (!grid.value || !cell || !reasons) return;
  const edge = Math.min(reasons.left, grid.value.getBoundingClientRect().right);
  grid.value.scrollLeft += Math.max(0, cell.right - edge);
}
onMounted(showFirstBadCell);
watch(() => props.failures, showFirstBadCell, { flush: 'post' });

/** Enter goes on to the next bad cell, as down a column in a spreadsheet. With Alt or Shift it begins a line. */
function toNextBadCell(event: KeyboardEvent): void {
  if (event.isComposing) return; // an input method's Enter only ends a word
  const editors = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLTextAreaElement>('.editor')];
  const editor = editors.find((one) => one === event.target);
  if (!editor) return;
  event.preventDefault();
  if (event.altKey || event.shiftKey) {
    editor.setRangeText('\n', editor.selectionStart, editor.selectionEnd, 'end');
    return void editor.dispatchEvent(new Event('input'));
  }
  const next = editors.slice(editors.indexOf(editor) + 1).find((one) => one.matches('.bad *'));
  if (next) edit(next);
  else emit('passed');
}

function edit(editor?: HTMLTextAreaElement): void {
  editor?.focus();
  editor?.select();
}

/** False if no later row has one. */
function editBadCellAfter(row: number): boolean {
  const later = [...(grid.value?.querySelectorAll('tbody tr') ?? [])].filter(
    (_, at) => props.failures.items[at].row > row,
  );
  const editor = later.flatMap((line) => line.querySelector<HTMLTextAreaElement>('.bad .editor') ?? []).at(0);
  edit(editor);
  return editor !== undefined;
}
defineExpose({ editBadCellAfter });
</script>

<template>
  <div
    ref="grid"
    class="grid"
    role="group"
    :aria-label="label"
    tabindex="0"
    @keydown.enter.self.prevent="editBadCellAfter(0)"
  >
    <table>
      <thead>
        <tr>
          <th scope="col" class="number">{{ t.row }}</th>
          <th v-for="(column, index) in columns" :key="index" scope="col" :style="{ minWidth: column.width }">
            {{ column.title }}
          </th>
          <th scope="col" class="reasons">{{ t.reason }}</th>
        </tr>
      </thead>
      <tbody @keydown.enter="toNextBadCell">
        <tr v-for="failure in failures.items" :key="failure.row">
          <th scope="row" class="number" :data-title="t.row">{{ failure.row }}</th>
          <td
            v-for="(column, index) in columns"
            :key="index"
            :data-title="column.title"
            :class="{ bad: isBad(failure, column), edited: typed(failure, column) !== undefined }"
          >
            <component
              :is="hasChoices(failure, column) ? 'input' : 'textarea'"
              v-if="fixes && column.field"
              :id="cellId(failure, column.field.name)"
              class="editor"
              :value="shown(failure, column)"
              v-bind="
                hasChoices(failure, column)
                  ? { list: `${id}-choices-${index}`, size: 1 }
                  : { rows: linesOf(failure, column), cols: 1 }
              "
              :aria-label="t.cell(column.title, failure.row)"
              :aria-invalid="isBad(failure, column) && typed(failure, column) === undefined"
              :aria-describedby="isBad(failure, column) ? `${id}-${failure.row}` : undefined"
              autocomplete="off"
              spellcheck="false"
              @input="fixes.type(failure, column.field.name, ($event.target as HTMLInputElement).value)"
            />
            <p v-else class="clipped soft">{{ original(failure, column) }}</p>
          </td>
          <td :id="`${id}-${failure.row}`" class="reasons">
            <p v-for="(error, index) in failure.errors" :key="index">
              <strong :class="{ leading: fixes }" @click="goTo(failure, error.field)">{{
                titleOf(error.field)
              }}</strong>
              {{ error.message }}
            </p>
            <ElCheckbox
              v-if="fixes && hasExtraCell(failure)"
              size="small"
              :model-value="fixes.dropsExtra(failure)"
              @change="fixes.dropExtra(failure, $event === true)"
            >
              {{ t.dropExtra }}
            </ElCheckbox>
            <ElButton
              v-if="fixes && failure.errors.some(isDuplicate)"
              link
              type="primary"
              size="small"
              :aria-label="t.dismissRow(failure.row)"
              @click="emit('dismiss', failure.row)"
            >
              {{ t.dismiss }}
            </ElButton>
          </td>
        </tr>
      </tbody>
    </table>
    <template v-for="({ field }, index) in columns" :key="index">
      <datalist v-if="field?.choices" :id="`${id}-choices-${index}`">
        <option v-for="choice in field.choices" :key="choice" :value="choice" />
      </datalist>
    </template>
  </div>
</template>

<style scoped src="./grid.css"></style>
