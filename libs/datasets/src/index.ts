export { addRecord, changeRecord, type Saved } from './editing/edit-record.js';
export { historyOf } from './editing/record-history.js';
export { exportJob } from './export/export-job.js';
export { importJob } from './import/import-job.js';
export { copyRetryState } from './import/inheritance.js';
export { reviewsOf } from './import/shown.js';
export { dismissFailures, pageOfFailures, recallDismissed, tallyFailures } from './ledger/failures.js';
export { recall } from './ledger/ledger.js';
export { lengthOfListing, pageOfListing } from './ledger/listings.js';
export { requireRecord } from './records/address.js';
export { deleteRecord } from './records/delete-record.js';
export { presentRecord } from './records/present.js';
export { pageOfRecords } from './records/read-records.js';
export { createRecordTable, recordTableName } from './records/table.js';
export { referredBy } from './references/choices.js';
export { sampleJob } from './sample/sample-job.js';
export {
  createDataset,
  findDataset,
  installShippedDatasets,
  listDatasets,
  requireDataset,
  saveDataset,
} from './schema/catalog.js';
export { checkSchema } from './schema/check-schema.js';
export { type Definition, describeDataset, titleOf, unknownField, withHeaders } from './schema/definition.js';
export { resetSampleList, SAMPLE_LIST } from './shipped/sample-list.js';
export { undoJob } from './undo/undo-job.js';
export { canUndo, planUndo } from './undo/undo-plan.js';
export { failureWorkbookChunks } from './workbooks/failure-workbook.js';
export { listingWorkbookChunks } from './workbooks/listing-workbook.js';
export { workbookName, XLSX_TYPE } from './workbooks/styles.js';
export { buildTemplate } from './workbooks/template.js';
