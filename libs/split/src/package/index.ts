export { scanRows } from './cells/source-rows.js';
export type { PartEntry } from './files/part-files.js';
export { readLayout, type SheetLayout } from './layout.js';
export { type PackedPart, Packer } from './packer.js';
export type { OutputSheet, RowResults } from './part.js';
export { withHiddenColumns } from './sheet/columns.js';
export { placeholderOf, type Table } from './sheet/table-shape.js';
export { type DefinedName, definedNames } from './workbook/defined-names.js';
