export * from './export.js';
export type { HistoryScope } from './filter.js';
export * from './load.js';
export * from './search.js';
export * from './trends.js';
