export * from './export.js';
export type { HistoryScope } from './filter.js';
export * from './load.js';
export { searchHistory } from './search.js';
export * from './stories.js';
export * from './trends.js';
