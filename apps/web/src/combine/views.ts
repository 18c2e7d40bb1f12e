import { defineAsyncComponent } from 'vue';
import type { KindViews } from '../tasks/kind-views.js';

const SimilarColumns = defineAsyncComponent(() => import('./SimilarColumns.vue'));

export const combineViews: KindViews = {
  name: { en: 'Combine', zh: '汇总' },
  formFor: ({ similar_columns }) => similar_columns && SimilarColumns,
  outcome: defineAsyncComponent(() => import('./CombineOutcome.vue')),
};
