import type { DatabaseJobContext, Job, Kind, OptionsOf } from '#contract';
import { splitJob } from '#split';

type JobOf<Name extends Kind> = Job<OptionsOf<Name>, DatabaseJobContext>;

/**
 * Gives the job that runs each kind of task. A kind without one does not compile.
 * Only the split, which most people come for, is loaded before it is asked for.
 */
export const JOBS: { [Name in Kind]: () => JobOf<Name> | Promise<JobOf<Name>> } = {
  split: () => splitJob,
  import: async () => (await import('#datasets')).importJob,
  undo: async () => (await import('#datasets')).undoJob,
  export: async () => (await import('#datasets')).exportJob,
  sample: async () => (await import('#datasets')).sampleJob,
  send: async () => (await import('#delivery')).sendJob,
  return: async () => (await import('#collect')).returnJob,
  merge: async () => (await import('#collect')).mergeJob,
  combine: async () => (await import('#collect')).combineJob,
};
