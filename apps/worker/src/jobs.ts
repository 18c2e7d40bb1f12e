import type { DatabaseJobContext, Job, Kind, OptionsOf } from '#contract';
import * as datasets from '#datasets';
import * as split from '#split';

const exported: Record<string, never> = { ...split, ...datasets } as never;

/** The job that runs each kind of task. A kind without one does not compile. */
export const JOBS: { [Name in Kind]: Job<OptionsOf<Name>, DatabaseJobContext> } = {
  split: exported.splitJob,
  import: exported.importJob,
  undo: exported.undoJob,
  export: exported.exportJob,
  sample: exported.sampleJob,
};
