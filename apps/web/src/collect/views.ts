import { defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import { counted, figure, type Task } from '#contract';
import { words } from '../i18n/words.js';
import { offerToOpen, type Step } from '../start/step.js';
import type { KindViews } from '../tasks/kind-views.js';

const t = words({
  returns: (count: number) => ({ en: `${counted(count, 'file')} handed in`, zh: `交回 ${figure(count)} 个文件` }),
  merges: (count: number) => ({ en: counted(count, 'merge'), zh: `合并 ${figure(count)} 次` }),
  afterReturn: {
    en: 'See who is still missing, or merge what has come back.',
    zh: '查看还有谁没交，或合并已交回的内容。',
  },
  afterMerge: {
    en: 'Remind anyone who is missing and merge again later, or close the round.',
    zh: '提醒还没交的人，之后再合并一次；或者结束回收。',
  },
  seeRound: { en: 'See the round', zh: '查看回收情况' },
});

const backToRound = (text: string, { parent_id }: Task): Step => ({
  text,
  offers: [offerToOpen(t.seeRound, `/tasks/${parent_id}`)],
});

const MergeReview = defineAsyncComponent(() => import('./MergeReview.vue'));

export const returnViews: KindViews = {
  name: KIND_NAMES.return,
  nextStep: (task) => backToRound(t.afterReturn, task),
  chapter: (count) => t.returns(count),
  outcome: defineAsyncComponent(() => import('./ReturnOutcome.vue')),
};

export const mergeViews: KindViews = {
  name: KIND_NAMES.merge,
  formFor: ({ merge }) => merge && MergeReview,
  nextStep: (task) => backToRound(t.afterMerge, task),
  chapter: (count) => t.merges(count),
  outcome: defineAsyncComponent(() => import('./MergeOutcome.vue')),
};
