<script setup lang="ts">
import { type Component, computed, defineAsyncComponent } from 'vue';
import { viewsOf } from '../../kinds.js';
import EarlierAnswers from './EarlierAnswers.vue';
import type { FormEvents, FormProps } from './form.js';
import SlipNote from './SlipNote.vue';
import { provideSlips } from './slips.js';

const ChoiceForm = defineAsyncComponent(() => import('./ChoiceForm.vue'));
const TextForm = defineAsyncComponent(() => import('./TextForm.vue'));

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents & { back: [to: number] }>();
provideSlips(() => props.action.slip);

/** Any question can be put as its choices or as free text, also one that this page has never heard of. */
const form = computed((): Component => {
  const { task, action } = props;
  return viewsOf(task).formFor?.(action) ?? (action.choices.length > 0 ? ChoiceForm : TextForm);
});
</script>

<template>
  <div class="stack question" :aria-busy="busy">
    <EarlierAnswers :task="task" :busy="busy" @change="emit('back', $event)" />
    <h2>{{ action.prompt }}</h2>
    <SlipNote />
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
