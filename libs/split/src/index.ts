export { partPasswords, splitJob } from './split.js';

// What a merge needs to read a workbook's formulas and work them out.
export { evaluate, type Skipping } from './calc/evaluate.js';
export { Grid, MOST_CELLS_READ } from './calc/grid.js';
export { Encryptor } from './output/encryptor.js';
export { definedNames } from './source/defined-names.js';
export { type ExcelTable, readTables } from './source/excel-tables.js';
export { NameBook, type Read } from './source/formulas/reads.js';
export { FormulaShape } from './source/formulas/shape.js';
export { SheetFormulas } from './source/formulas/sheet-formulas.js';
export { ErrorValue, Unknown, type Value } from './source/formulas/values.js';
export { readLinks } from './source/links.js';
export { isHiddenRow, isUncalculated, valueAt } from './source/source-row.js';
