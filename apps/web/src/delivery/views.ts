import { defineAsyncComponent } from 'vue';
import type { KindViews } from '../tasks/kind-views.js';

const SendReview = defineAsyncComponent(() => import('./SendReview.vue'));

export const sendViews: KindViews = {
  name: { en: 'Mail', zh: '发送邮件' },
  formFor: ({ mail }) => mail && SendReview,
  outcome: defineAsyncComponent(() => import('./SendOutcome.vue')),
};
