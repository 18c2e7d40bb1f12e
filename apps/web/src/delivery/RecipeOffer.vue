<script setup lang="ts">
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { MadeFor, Recipe } from '#contract';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import ToneNote from '../ui/ToneNote.vue';
import { useRecipes } from './useRecipes.js';
import { t } from './words.js';

const OFFERED_AT_MOST = 3;
/** A recipe that nearly fits is offered too. The split then stops, and names what has changed. */
const LEAST_LIKENESS = 0.6;

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
const recipes = useRecipes();

const folded = (title: string): string => title.normalize('NFKC').replace(/\s/g, '').toLowerCase();

function likenessOf({ header, options }: Recipe): number {
  const { columns = [], preview } = props.action;
  const { sheet = '' } = options.made_for as MadeFor;
  const titles = new Set(columns.map(({ title, letter }) => folded(title || letter)));
  const likeness = header.filter((title) => titles.has(folded(title))).length / Math.max(header.length, columns.length);
  // Only one sheet's header is at hand.
  return sheet !== preview?.sheet && preview?.sheets.includes(sheet) ? Math.max(likeness, LEAST_LIKENESS) : likeness;
}

const offered = computed(() =>
  (recipes.data ?? [])
    .filter((recipe) => likenessOf(recipe) >= LEAST_LIKENESS)
    .sort((one, other) => likenessOf(other) - likenessOf(one))
    .slice(0, OFFERED_AT_MOST),
);
</script>

<template>
  <ToneNote v-if="offered.length > 0" class="offer" tone="success">
    {{ t.recipeFits }}
    <template #actions>
      <ElButton
        v-for="({ name }, at) in offered"
        :key="name"
        :type="at === 0 ? 'primary' : undefined"
        :disabled="busy"
        @click="emit('answer', { recipe: name, review: true })"
      >
        {{ t.useRecipe(name) }}
      </ElButton>
    </template>
  </ToneNote>
</template>

<style scoped>
.offer {
  grid-column: 1 / -1;
}
.el-button {
  height: auto;
  min-height: 32px;
  white-space: normal;
}
</style>
