import type { DatabaseJobContext, Job, Kind, OptionsOf } from '#contract';

/** The job that runs each kind of task. A kind without one does not compile. */
export const JOBS: { [Name in Kind]?: Job<OptionsOf<Name>, DatabaseJobContext> } = {};
