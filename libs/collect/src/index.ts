export type { StoredFinding } from './answers.js';
export { combineJob } from './combine/combine.js';
export { changeLogWorkbook, pageOfChanges } from './rounds/change-log.js';
export { mergeJob } from './rounds/merge-job.js';
export { returnJob } from './rounds/return-job.js';
export { returnsBeingChecked } from './rounds/stored-round.js';
