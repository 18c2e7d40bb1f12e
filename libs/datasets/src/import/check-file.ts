import { ask, type DatabaseJobContext, type ImportOptions, type JobContext, text } from '#contract';
import { dataRows, mapTable, type TableMap } from '#table';
import { openInput } from '#workbook';
import type { Inheritance, Ledger } from '../ledger/ledger.js';
import { memberOf } from '../ledger/row-ranges.js';
import type { Definition } from '../schema/definition.js';
import { markedTask } from '../workbooks/failure-mark.js';
import type { CheckedRow } from './checked-row.js';
import { Duplicates } from './duplicates.js';
import { inheritanceOf } from './inheritance.js';
import { findMappedTable } from './mapped-table.js';
import type { Mapping } from './mapping.js';
import { confirmRows, isEmpty, RECORD_ROLES, rowsLeftOut } from './record-rows.js';
import { RowChecker } from './row-checker.js';
import { RowWidths } from './row-widths.js';
import { Spool } from './spool.js';

/** A file of which every row has been read and checked. */
export interface CheckedFile {
  source: Ledger['source'];
  /** The rows to run, and those that an earlier import of this file got in. */
  rows: number;
  rowsInAlready: number;
  /** The task whose failure workbook it says it is. */
  mark: string | undefined;
  batches: () => AsyncGenerator<CheckedRow[]>;
}

interface Reading {
  dataset: Definition;
  table: TableMap;
  isCsv: boolean;
  mapping: Mapping;
  checker: RowChecker;
  inheritance: Inheritance;
}

interface Pass {
  spool: Spool;
  duplicates: Duplicates;
  widths: RowWidths;
  rowsInAlready: number;
  unusedFixes: number[];
}

const WAYS = { date_order: ['dmy', 'mdy'], decimal_mark: ['point', 'comma'] } as const;
const CONVENTIONS = ['date_order', 'decimal_mark'] as const;

async function passOver(reading: Reading, round: number, context: JobContext): Promise<Pass> {
  const { dataset, table, isCsv, checker, inheritance } = reading;
  const fixes = new Map(inheritance.fixes.map(({ row, values }) => [row, values]));
  const gotIn = memberOf(inheritance.imported);
  const spool = new Spool(context);
  const duplicates = new Duplicates(dataset);
  const widths = new RowWidths();
  let rowsInAlready = 0;

  for await (const { rows, bytesRead, bytesTotal } of dataRows(table, RECORD_ROLES)) {
    context.signal.throwIfAborted();
    for (const row of rows) {
      const checked = checker.check(row, fixes.get(row.number));
      if (isCsv && !checked.errors && !fixes.has(row.number)) widths.add(row.number, row.cells.length);
      fixes.delete(row.number);
      if (isEmpty(checked)) continue;
      duplicates.check(checked, gotIn(checked.row));
      if (gotIn(checked.row)) rowsInAlready++;
      else spool.add(checked);
    }
    const phase = text('import_checking', { rows: spool.rows + rowsInAlready });
    const before = round * bytesTotal;
    context.progress({ step: 'reading', phase, unit: 'bytes', done: before + bytesRead, total: before + bytesTotal });
  }
  spool.endBatch();
  return { spool, duplicates, widths, rowsInAlready, unusedFixes: [...fixes.keys()] };
}

/** Asks about a column that leaves it open how to read its dates or numbers. True if the file must be read again. */
function settleConventions({ checker, mapping }: Reading): boolean {
  let readOnAGuess = false;
  for (const [position, reader] of checker.readers.entries()) {
    for (const option of CONVENTIONS) {
      const cells = reader[option].dilemma;
      if (cells) {
        const column = mapping.columns[position]?.title ?? reader.field.title;
        const choices = WAYS[option].map((value) => ({ value, label: text(`import_way_${value}`) }));
        ask({ option, prompt: text(`import_ask_${option}`, { column, cells }), choices });
      }
      if (reader[option].settle()) readOnAGuess = true;
    }
    if (reader.rounding.misjudged) readOnAGuess = true;
  }
  return readOnAGuess;
}

function warnOfDoubts(
  { table, mapping, checker, inheritance }: Reading,
  { widths, unusedFixes }: Pass,
  { warn }: JobContext,
): void {
  const columns = mapping.unmatched.slice(0, 100).map(({ title }) => title.slice(0, 100));
  if (columns.length > 0) warn(text('import_unmatched_columns', { columns }));
  if (checker.ignoredLetters.length > 0) warn(text('import_untitled_columns', { letters: checker.ignoredLetters }));
  const leftOut = rowsLeftOut(table);
  if (leftOut.rows.length > 0) warn(text('import_rows_left_out', leftOut));
  const wide = widths.widerThan(checker.lastColumn);
  if (wide.rows.length > 0) warn(text('import_rows_wider', wide));
  if (unusedFixes.length > 0) warn(text('import_fixes_unused', { rows: unusedFixes.slice(0, 20) }));
  if (inheritance.late?.length) warn(text('import_fixes_late', { rows: inheritance.late.slice(0, 20) }));
}

async function* batchesOf({ spool, duplicates }: Pass): AsyncGenerator<CheckedRow[]> {
  for await (const batch of spool.read()) {
    for (const checked of batch) {
      const error = duplicates.overruled.get(checked.row);
      if (error) (checked.errors ??= []).push(error);
    }
    yield batch;
  }
}

/** Reads and checks the whole file, so that every question about it comes before the first write. */
export async function checkFile(
  dataset: Definition,
  options: ImportOptions,
  context: DatabaseJobContext,
): Promise<CheckedFile> {
  context.progress({ step: 'reading', phase: text('import_opening'), unit: 'bytes', done: 0, total: 0 });
  const input = await openInput(options, context);
  try {
    const { table: found, mapping } = await findMappedTable(input, dataset, options);
    const table = await mapTable(found, {
      onProgress: (done, total) => {
        context.signal.throwIfAborted();
        context.progress({ step: 'reading', phase: text('import_opening'), unit: 'bytes', done, total: 2 * total });
      },
    });
    await confirmRows(input, table);
    const checker = new RowChecker(dataset, mapping, input, options);
    const inheritance = await inheritanceOf(context.database, context.task.id, table.sheet.name);
    const reading = { dataset, table, isCsv: input.format === 'csv', mapping, checker, inheritance };

    let pass = await passOver(reading, 1, context);
    if (settleConventions(reading)) pass = await passOver(reading, 2, context);
    warnOfDoubts(reading, pass, context);
    return {
      source: { sheet: table.sheet.name, columns: checker.sourceColumns },
      rows: pass.spool.rows,
      rowsInAlready: pass.rowsInAlready,
      mark: mapping.origin && (await markedTask(input)),
      batches: () => batchesOf(pass),
    };
  } finally {
    await input.close();
  }
}
