import { combineJob, mergeJob, returnJob } from '#collect';
import type { DatabaseJobContext, Job, Kind, OptionsOf } from '#contract';
import { exportJob, importJob, sampleJob, undoJob } from '#datasets';
import { sendJob } from '#delivery';
import { splitJob } from '#split';

/** The job that runs each kind of task. A kind without one does not compile. */
export const JOBS: { [Name in Kind]: Job<OptionsOf<Name>, DatabaseJobContext> } = {
  split: splitJob,
  import: importJob,
  undo: undoJob,
  export: exportJob,
  sample: sampleJob,
  send: sendJob,
  return: returnJob,
  merge: mergeJob,
  combine: combineJob,
};
