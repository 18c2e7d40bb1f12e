<script setup lang="ts">
import { type Component, computed, defineAsyncComponent } from 'vue';
import GuideLink from '../../guide/GuideLink.vue';
import { placeOfQuestion } from '../../guide/places.js';
import { t as guideWords } from '../../guide/words.js';
import { viewsOf } from '../../kinds.js';
import NextStep from '../../start/NextStep.vue';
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
    <GuideLink class="help" :place="placeOfQuestion(task.kind, action.option)">{{ guideWords.explain }}</GuideLink>
    <NextStep :task="task" />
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
.help {
  margin-top: -12px;
}
/* Where there is room, the link stands beside the question. */
@media (min-width: 861px) {
  .question {
    grid-template-columns: minmax(0, 1fr) auto;
  }
  .question > :deep(:not(h2, .help)) {
    grid-column: 1 / -1;
  }
  .help {
    align-self: start;
    margin-top: 2px;
  }
}
</style>
