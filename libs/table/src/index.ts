export { type Amount, amountIn, equalsSum } from './amounts.js';
export { dataRows } from './data-rows.js';
export { comparableTitle, findColumns, including } from './header/columns.js';
export { findTable, plausibleTables } from './header/find-table.js';
export { findHeader, withoutHeader } from './header/header.js';
export { confirmHeader, mayLackHeader } from './header/headerless.js';
export { cellKind } from './rows/row-shape.js';
export { formOf } from './rows/usual-record.js';
export { glanceAt, previewOf, summarizeColumns } from './preview.js';
export { confirmRows, RECORD_ROLES, rowsLeftOut } from './records.js';
export { type Ending, mapTable, type Reading, TableReader } from './table-map.js';
export {
  type Block,
  type Column,
  type ColumnFacts,
  isDoubt,
  type Role,
  type Span,
  type Spot,
  type Table,
  type TableMap,
  type TitleTest,
} from './table.js';
export {
  amountInWordsAt,
  announcesReference,
  isCountBetween,
  isPageNumber,
  labelIn,
  namesCategories,
  namesEmails,
  namesFigure,
  namesGroups,
  namesPasswords,
  namesPeople,
  namesPeopleOrRoles,
  namesPersonalIds,
  namesStatistic,
  totalLabelOf,
  withoutPostalAddresses,
} from './wording.js';
