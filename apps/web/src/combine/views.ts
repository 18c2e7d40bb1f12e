import { defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import type { KindViews } from '../tasks/kind-views.js';

const SimilarColumns = defineAsyncComponent(() => import('./SimilarColumns.vue'));

export const combineViews: KindViews = {
  name: KIND_NAMES.combine,
  formFor: ({ similar_columns }) => similar_columns && SimilarColumns,
  outcome: defineAsyncComponent(() => import('./CombineOutcome.vue')),
};
