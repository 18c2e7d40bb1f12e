import type { Kind } from '#contract';
import { mergeViews, returnViews } from './collect/views.js';
import { combineViews } from './combine/views.js';
import { exportViews, importViews, sampleViews, undoViews } from './datasets/views.js';
import { sendViews } from './delivery/views.js';
import { splitViews } from './split/views.js';
import type { KindViews } from './tasks/kind-views.js';

/** The views of each kind of task, in the order of the page's lists. A kind without them does not compile. */
export const KIND_VIEWS: Record<Kind, KindViews> = {
  split: splitViews,
  send: sendViews,
  return: returnViews,
  merge: mergeViews,
  combine: combineViews,
  import: importViews,
  undo: undoViews,
  sample: sampleViews,
  export: exportViews,
};

/** A kind that is newer than this page has none. */
export const viewsOf = ({ kind }: { kind: string }): Partial<KindViews> => KIND_VIEWS[kind as Kind] ?? {};
