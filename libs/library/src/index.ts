/** What `import … from 'sheetmill'` gives. It needs no server and no database. */
export { combine, type CombineOptions, type CombineResult } from './combine.js';
export { QuestionError, SheetmillError } from './errors.js';
export { readTable, type ReadOptions, type Table, type Value } from './read-table.js';
export type { Answer, Detail, Progress, Question, RunOptions, Source } from './run.js';
export { type Part, split, type SplitOptions, type SplitResult } from './split.js';
