import { defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';
import { offerToOpen } from '../start/step.js';
import type { KindViews } from '../tasks/kind-views.js';

const t = words({
  chapter: (count: number) => ({ en: counted(count, 'mailing'), zh: `发送邮件 ${figure(count)} 次` }),
  follow: {
    en: 'See how each recipient stands, and write again where needed.',
    zh: '查看每位收件人的情况，需要时再次发送。',
  },
  toBoard: { en: 'See the recipients', zh: '查看收件人' },
});

const SendReview = defineAsyncComponent(() => import('./SendReview.vue'));

export const sendViews: KindViews = {
  name: KIND_NAMES.send,
  formFor: ({ mail }) => mail && SendReview,
  nextStep: ({ parent_id }) => ({ text: t.follow, offers: [offerToOpen(t.toBoard, `/tasks/${parent_id}`)] }),
  chapter: (count) => t.chapter(count),
  outcome: defineAsyncComponent(() => import('./SendOutcome.vue')),
};
