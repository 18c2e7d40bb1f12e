import { defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import type { KindViews } from '../tasks/kind-views.js';
import { t } from './words.js';

const SimilarColumns = defineAsyncComponent(() => import('./SimilarColumns.vue'));

export const combineViews: KindViews = {
  name: KIND_NAMES.combine,
  // A zip's name already stands for all its files.
  subject: ({ file_name: first, result }) =>
    first && result && result.files > 1 && !/\.zip$/i.test(first) ? t.andMore(first, result.files) : undefined,
  formFor: ({ similar_columns }) => similar_columns && SimilarColumns,
  outcome: defineAsyncComponent(() => import('./CombineOutcome.vue')),
};
