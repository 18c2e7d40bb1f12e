import { type Component, defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import type { KindViews } from '../tasks/kind-views.js';
import { stepAfterSplit } from './next-step.js';

const ColumnForm = defineAsyncComponent(() => import('./ColumnForm.vue'));
const PartReview = defineAsyncComponent(() => import('./PartReview.vue'));
const RecipientsQuestion = defineAsyncComponent(() => import('../delivery/RecipientsQuestion.vue'));
const SheetRolesForm = defineAsyncComponent(() => import('./SheetRolesForm.vue'));
const SplitChoices = defineAsyncComponent(() => import('./SplitChoices.vue'));

export const splitViews: KindViews = {
  name: KIND_NAMES.split,
  formFor({ option, preview, columns, part, choices }): Component | undefined {
    if (option === 'column' && preview && columns) return ColumnForm;
    if (option === 'sheet_roles') return SheetRolesForm;
    if (option === 'confirm' && part) return PartReview;
    if (option === 'unclear_recipients' || option === 'recipients') return RecipientsQuestion;
    return choices.length > 0 ? SplitChoices : undefined;
  },
  nextStep: stepAfterSplit,
  outcome: defineAsyncComponent(() => import('./SplitOutcome.vue')),
};
