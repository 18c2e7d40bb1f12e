import { type Component, defineAsyncComponent } from 'vue';
import { KIND_NAMES } from '#contract';
import type { KindViews } from '../tasks/kind-views.js';
import ImportCounts from './ImportCounts.vue';
import { stepAfterExport, stepAfterImport, stepAfterUndo } from './next-step.js';
import { t } from './words.js';

const MappingForm = defineAsyncComponent(() => import('./MappingForm.vue'));
const ReviewForm = defineAsyncComponent(() => import('./review/ReviewForm.vue'));

export const importViews: KindViews = {
  name: KIND_NAMES.import,
  formFor({ option, fields, columns, review }): Component | undefined {
    if (option === 'mapping' && fields && columns) return MappingForm;
    return review && ReviewForm;
  },
  counts: ImportCounts,
  outcome: defineAsyncComponent(() => import('./ImportOutcome.vue')),
  nextStep: stepAfterImport,
  headline({ status, result }) {
    if (result && status === 'success') return t.allImported(result.success_count);
    if (result && status === 'partial_success') return t.someImported(result.success_count, result.failure_count);
    return undefined;
  },
};

export const undoViews: KindViews = {
  name: KIND_NAMES.undo,
  counts: ImportCounts,
  outcome: defineAsyncComponent(() => import('./UndoOutcome.vue')),
  nextStep: stepAfterUndo,
  noteOnParent: () => t.wasUndone,
};

export const sampleViews: KindViews = {
  name: KIND_NAMES.sample,
  outcome: defineAsyncComponent(() => import('./SampleOutcome.vue')),
};

export const exportViews: KindViews = {
  name: KIND_NAMES.export,
  noticeDownloads: true,
  nextStep: stepAfterExport,
};
