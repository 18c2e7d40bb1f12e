import { defineAsyncComponent } from 'vue';
import type { KindViews } from '../tasks/kind-views.js';

const MergeReview = defineAsyncComponent(() => import('./MergeReview.vue'));

export const returnViews: KindViews = {
  name: { en: 'Return', zh: '交回' },
  outcome: defineAsyncComponent(() => import('./ReturnOutcome.vue')),
};

export const mergeViews: KindViews = {
  name: { en: 'Merge', zh: '合并' },
  formFor: ({ merge }) => merge && MergeReview,
  outcome: defineAsyncComponent(() => import('./MergeOutcome.vue')),
};
