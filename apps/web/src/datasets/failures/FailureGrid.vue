<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus';
import { computed, useId } from 'vue';
import type { Failure, FailureColumn, FailurePage } from '#contract';
import { isDuplicate } from './duplicates.js';
import type { Fixes } from './useFixes.js';
import { t } from './words.js';

/** Without `fixes` it is only to read. */
const props = defineProps<{ label: string; failures: FailurePage; fixes?: Fixes }>();
defineEmits<{ dismiss: [row: number] }>();
const id = useId();

const original = (failure: Failure, { field, letter }: FailureColumn): string =>
  (field ? failure.values[field.name] : failure.others[letter ?? '']) ?? '';

/** In characters, a Chinese one counting for two. */
const lengthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** A field that the file has no column for is worth the room only where it is at fault. */
const matters = (column: FailureColumn): boolean =>
  !props.fixes ||
  column.letter !== null ||
  props.failures.items.some((failure) => isBad(failure, column) || original(failure, column));

const columns = computed(() =>
  props.failures.columns.filter(matters).map((column) => {
    const longest = Math.max(...props.failures.items.map((failure) => lengthOf(original(failure, column))), 6);
    return { ...column, width: `${Math.min(longest, 28) + 3.5}ch` };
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

const titleOf = (field: string | null): string | undefined =>
  props.failures.columns.find((column) => column.field?.name === field)?.title;

/** Enter goes on to the next bad cell, as down a column in a spreadsheet. */
function toNextBadCell(event: KeyboardEvent): void {
  if (event.isComposing) return; // an input method's Enter only ends a word
  const inputs = [...(event.currentTarget as HTMLElement).querySelectorAll('input')];
  const next = inputs
    .slice(inputs.indexOf(event.target as HTMLInputElement) + 1)
    .find((input) => input.matches('.bad *'));
  next?.focus();
  next?.select();
}
</script>

<template>
  <div class="grid" role="group" :aria-label="label" tabindex="0">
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
            <input
              v-if="fixes && column.field"
              :value="typed(failure, column) ?? original(failure, column)"
              :list="column.field.choices ? `${id}-choices-${index}` : undefined"
              :aria-label="t.cell(column.title, failure.row)"
              :aria-invalid="isBad(failure, column) && typed(failure, column) === undefined"
              :aria-describedby="isBad(failure, column) ? `${id}-${failure.row}` : undefined"
              autocomplete="off"
              size="1"
              @input="fixes.type(failure, column.field.name, ($event.target as HTMLInputElement).value)"
            />
            <p v-else class="clipped soft">{{ original(failure, column) }}</p>
          </td>
          <td :id="`${id}-${failure.row}`" class="reasons">
            <p v-for="(error, index) in failure.errors" :key="index">
              <strong>{{ titleOf(error.field) }}</strong> {{ error.message }}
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
              @click="$emit('dismiss', failure.row)"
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
