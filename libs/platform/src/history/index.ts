export * from './export.js';
export type { HistoryScope } from './filter.js';
export * from './search.js';
