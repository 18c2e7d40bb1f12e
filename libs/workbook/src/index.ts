export { type Cell, isBlank, isPlainText, keyOf, type Row, shownText, visibleText } from './cells/cell.js';
export { datePartsOf, DAYS_FROM_1900_TO_1904, isTypedDate } from './cells/dates.js';
export { GENERAL, type NumberFormat, numberFormatOf, plainNumber, showNumber } from './cells/number-format.js';
export { formatCellRef, parseCellRef, parseColumn, parseRanges } from './cells/references.js';
export { rowOfRecord } from './csv/csv-sheet.js';
export { valuesOfRecord } from './csv/text-guards.js';
export { CellStyles, type StyleChange } from './edit/cell-styles.js';
export { type EditedCell, editedCell, restyledCell, styleAt, writeEditedRow } from './edit/row-edit.js';
export { WorkbookEdit } from './edit/workbook-edit.js';
export { damaged } from './errors.js';
export {
  type Area,
  areasAround,
  cellArea,
  columnLetters,
  encloses,
  formatArea,
  formatReference,
  LAST_COLUMN,
  LAST_ROW,
  legalMerges,
  overlaps,
  parseReference,
  type Reference,
  shiftReference,
} from './formula/references.js';
export { isWellQuoted, MAX_FORMULA_CHARACTERS, sheetQualifier, shiftToken } from './formula/rewrite.js';
export { selectorArea, type TableShape } from './formula/structured.js';
export { type Qualifier, type Token, tokenize } from './formula/tokens.js';
export { type CsvInput, type Input, openAsWorkbook, openInput, type WorkbookInput } from './input/open-input.js';
export type { RowBatch, Sheet } from './input/sheet.js';
export { peek } from './input/signature.js';
export { MAX_CELL_CHARACTERS, MAX_ROWS } from './limits.js';
export { BlockFile } from './package/block-file.js';
export { type Deflated, deflated, DEFLATED, type DeflatedEntry, joinedEntry } from './package/deflate.js';
export { CONTENT_TYPES_PATH, type Package, type Relationship, relationshipsPathOf } from './package/package.js';
export { zipChunks, ZipFileWriter } from './package/zip-writer.js';
export { Zip } from './package/zip.js';
export type { EntryWriter } from './write/entry-writer.js';
export { type ListFrame, ListWriter } from './write/list-writer.js';
export { type NewSheet, workbookChunks } from './write/new-workbook.js';
export { copyInto } from './threads/copy-into.js';
export { JobLine } from './threads/job-line.js';
export { useKernelThreads } from './threads/kernel-threads.js';
export type { NewRow, NewValue } from './write/row-writer.js';
export type { CellStyle } from './write/cell-style.js';
export { StyleTable } from './write/style-table.js';
export { DealList } from './xlsx/deal-list.js';
export { IndexedRows, type Way } from './xlsx/indexed-rows.js';
export { CellType, type RowScanner, rowScannerFor, type RowValues, type RowView } from './xlsx/row-scanner.js';
export { RowStore } from './xlsx/row-store.js';
export type { SharedStrings } from './xlsx/shared-strings.js';
export { mergesIn, type SheetStream } from './xlsx/sheet-stream.js';
export { type SheetEntry, Workbook } from './xlsx/workbook.js';
export { cellsOf, withoutResult, XlsxSheet } from './xlsx/xlsx-sheet.js';
export { decodeCellText, encodeCellText, escapeText, unescapeText } from './xml/escapes.js';
export { parseXml } from './xml/parse.js';
export {
  attribute,
  child,
  childrenOf,
  descendants,
  element,
  isElement,
  isTrue,
  localName,
  prefixOf,
  serializeXml,
  textOf,
  XML_DECLARATION,
  type XmlElement,
  type XmlNode,
} from './xml/tree.js';
