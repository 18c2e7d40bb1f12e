<script setup lang="ts">
import { type Component, computed, defineAsyncComponent } from 'vue';
import type { FormEvents, FormProps } from './form.js';

const ColumnForm = defineAsyncComponent(() => import('../../split/ColumnForm.vue'));
const PartReview = defineAsyncComponent(() => import('../../split/PartReview.vue'));
const MappingForm = defineAsyncComponent(() => import('../../datasets/MappingForm.vue'));
const ChoiceForm = defineAsyncComponent(() => import('./ChoiceForm.vue'));
const TextForm = defineAsyncComponent(() => import('./TextForm.vue'));

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

/** Any question can be put as its choices or as free text, also one that this page has never heard of. */
const form = computed((): Component => {
  const { option, preview, columns, fields, part, choices } = props.action;
  if (option === 'column' && preview && columns) return ColumnForm;
  if (option === 'confirm' && part) return PartReview;
  if (option === 'mapping' && fields && columns) return MappingForm;
  return choices.length > 0 ? ChoiceForm : TextForm;
});
</script>

<template>
  <div class="stack question" :aria-busy="busy">
    <h2>{{ action.prompt }}</h2>
    <component
      :is="form"
      :key="action.option"
      v-bind="props"
      @answer="emit('answer', $event)"
      @revise="emit('revise', $event)"
    />
  </div>
</template>

<style scoped>
.question {
  padding-top: 20px;
  border-top: 1px solid var(--line);
}
</style>
