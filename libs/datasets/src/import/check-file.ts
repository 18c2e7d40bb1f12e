import { type DatabaseJobContext, type ImportOptions, type JobContext, type Text, text } from '#contract';
import { confirmRows, dataRows, mapTable, RECORD_ROLES, rowsLeftOut, type TableMap } from '#table';
import { openInput } from '#workbook';
import type { Inheritance, Ledger } from '../ledger/ledger.js';
import { memberOf } from '../ledger/row-ranges.js';
import type { Definition } from '../schema/definition.js';
import { markedExport, markedTask } from '../workbooks/marks.js';
import { type CheckedRow, isEmpty } from './checked-row.js';
import { Duplicates } from './duplicates.js';
import { FileKeys } from './file-keys.js';
import { inheritanceOf } from './inheritance.js';
import { Leftovers } from './leftovers.js';
import { findMappedTable } from './mapped-table.js';
import { confirmLeftovers, type Mapping } from './mapping.js';
import type { FromExport } from './outdated.js';
import { readingsUsed, settleReadings } from './readings.js';
import { RowChecker } from './row-checker.js';
import { Spool } from './spool.js';

/** A file of which every row has been read and checked. */
export interface CheckedFile {
  source: Ledger['source'];
  /** The rows to run, and those that an earlier import of this file got in. */
  rows: number;
  rowsInAlready: number;
  hasDismissedRows: boolean;
  /** The task whose failure workbook it says it is. */
  mark: string | undefined;
  /** Only where it may update or delete. */
  keys?: FileKeys;
  /** It says that it holds only failed rows, or the records of a search. */
  isPart: boolean;
  exported?: FromExport;
  batches: () => AsyncGenerator<CheckedRow[]>;
}

interface Reading {
  dataset: Definition;
  table: TableMap;
  mapping: Mapping;
  checker: RowChecker;
  inheritance: Inheritance;
}

interface Pass {
  spool: Spool;
  duplicates: Duplicates;
  keys: FileKeys;
  /** The latest “Updated at”, if any row has one. */
  lastSeen?: number;
  leftovers: Leftovers;
  rowsInAlready: number;
  unusedFixes: number[];
}

async function passOver(reading: Reading, round: number, context: JobContext): Promise<Pass> {
  const { dataset, table, mapping, checker, inheritance } = reading;
  const fixes = new Map(inheritance.fixes.map((fix) => [fix.row, fix]));
  const gotIn = memberOf(inheritance.imported);
  const spool = new Spool(context, table.body.bottom);
  const duplicates = new Duplicates(dataset);
  const leftovers = new Leftovers(table, mapping);
  const keys = new FileKeys(dataset, duplicates.keys);
  const dismissed = new Set(inheritance.dismissed);
  let rowsInAlready = 0;
  let lastSeen: number | undefined;

  for await (const { rows, bytesRead, bytesTotal } of dataRows(table, RECORD_ROLES)) {
    context.signal.throwIfAborted();
    for (const row of rows) {
      const checked = checker.check(row, fixes.get(row.number));
      leftovers.take(checked);
      fixes.delete(row.number);
      if (isEmpty(checked)) continue;
      duplicates.check(checked, gotIn(checked.row));
      keys.takeChecked(checked);
      if (checked.seen) lastSeen = Math.max(lastSeen ?? 0, checked.seen.moments.at(0) ?? 0);
      if (gotIn(checked.row)) rowsInAlready++;
      else if (!dismissed.has(checked.row)) spool.add(checked);
    }
    const phase = text('import_checking', { rows: spool.rows + rowsInAlready });
    const before = round * bytesTotal;
    context.progress({ step: 'reading', phase, unit: 'bytes', done: before + bytesRead, total: before + bytesTotal });
  }
  spool.endBatch();
  return { spool, duplicates, keys, lastSeen, leftovers, rowsInAlready, unusedFixes: [...fixes.keys()] };
}

/** How the file was read and what was left out, for the review and the result. */
function notesOn({ table, checker, inheritance }: Reading, { leftovers, unusedFixes }: Pass): Text[] {
  const notes = readingsUsed(checker.columns);
  const columns = leftovers.missed.slice(0, 100).map(({ title }) => title.slice(0, 100));
  if (columns.length > 0) notes.push(text('import_unmatched_columns', { columns }));
  const letters = checker.ignoredLetters;
  if (letters.length > 0) notes.push(text('import_untitled_columns', { letters }));
  const leftOut = rowsLeftOut(table);
  if (leftOut.rows.length > 0) notes.push(text('import_rows_left_out', leftOut));
  if (unusedFixes.length > 0) notes.push(text('import_fixes_unused', { rows: unusedFixes.slice(0, 20) }));
  if (inheritance.late?.length) notes.push(text('import_fixes_late', { rows: inheritance.late.slice(0, 20) }));
  return notes;
}

async function* batchesOf({ spool, duplicates }: Pass): AsyncGenerator<CheckedRow[]> {
  for await (const batch of spool.read()) {
    yield batch.map((checked) => {
      const error = duplicates.overruled.get(checked.row);
      return error ? { ...checked, errors: [...(checked.errors ?? []), error] } : checked;
    });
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
    input.workbook?.strings.rememberTexts();
    const table = await mapTable(found, {
      onProgress: (done, total) => {
        context.signal.throwIfAborted();
        context.progress({ step: 'reading', phase: text('import_opening'), unit: 'bytes', done, total: 2 * total });
      },
    });
    await confirmRows(input, table);
    const checker = new RowChecker(dataset, mapping, input, table, options);
    const inheritance = await inheritanceOf(context.database, context.task.id, table.sheet.name);
    const reading = { dataset, table, mapping, checker, inheritance };

    let pass = await passOver(reading, 1, context);
    await confirmLeftovers({ input, table, dataset, mapping }, pass.leftovers.missed, options);
    const guesses = [settleReadings(checker.columns, options), checker.widths?.settle()];
    if (guesses.includes(true)) pass = await passOver(reading, 2, context);
    for (const note of notesOn(reading, pass)) context.warn(note);
    const deletes = options.missing === 'delete';
    const keys = options.update_existing || deletes ? pass.keys : undefined;
    await keys?.takeOthers(table, checker, deletes);
    const marked = await markedExport(input);
    const exportedAt = marked?.at ?? (pass.lastSeen === undefined ? undefined : new Date(pass.lastSeen + 1));
    return {
      source: { sheet: table.sheet.name, columns: checker.sourceColumns, exportedAt: marked?.at.toISOString() },
      rows: pass.spool.rows,
      rowsInAlready: pass.rowsInAlready,
      hasDismissedRows: Boolean(inheritance.dismissed?.length),
      mark: mapping.origin && (await markedTask(input)),
      keys,
      isPart: mapping.origin !== undefined || (marked?.isPart ?? false),
      exported: exportedAt && { at: exportedAt, hasTimes: mapping.updatedAt !== undefined },
      batches: () => batchesOf(pass),
    };
  } finally {
    await input.close();
  }
}
