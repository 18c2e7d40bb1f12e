export { createRecordTable, recordTableName } from './records/table.js';
export * from './schema/catalog.js';
