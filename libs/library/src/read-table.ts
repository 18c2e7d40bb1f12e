import { stat } from 'node:fs/promises';
import { JobError, type TableOptions, tableOptions, text } from '#contract';
import {
  confirmHeader,
  confirmRows,
  dataRows,
  findTable,
  mapTable,
  RECORD_ROLES,
  rowsLeftOut,
  type TableMap,
} from '#table';
import { type Cell, datePartsOf, isBlank, openInput, type Row, shownText } from '#workbook';
import { answering, type Detail, pathOf, publicError, type RunOptions, type Source, workplaceFor } from './run.js';

export interface ReadOptions extends Omit<TableOptions, 'queue' | 'priority' | 'review' | 'confirm'>, RunOptions {}

/** A date or a time is ISO 8601 text with no zone, as a spreadsheet has none. Every value of a CSV is text. */
export type Value = string | number | boolean | null;

export interface Table {
  sheet: string;
  /** `name` is a row's property: the title, or as `$C` the letter of a column whose title is missing or repeated. */
  columns: { name: string; title: string; letter: string }[];
  details: Detail[];
  /** The records, without titles, totals and notes. Each call reads the file anew, in little memory. */
  rows: () => AsyncGenerator<Record<string, Value>>;
}

/** Finds a file's table, and tells its records from the rest as an import does. */
export async function readTable(source: Source, given: ReadOptions = {}): Promise<Table> {
  const version = await versionOf(source);
  return answering(source, given, tableOptions, async (options, { context, details }) => {
    const input = await openInput(options, context);
    try {
      const found = await findTable(input, options);
      await confirmHeader(input, found, options);
      const phase = text('split_reading', { sheet: found.sheet.name });
      const map = await mapTable(found, {
        onProgress: (done, total) => context.progress({ step: 'reading', phase, unit: 'bytes', done, total }),
      });
      await confirmRows(input, map);
      const leftOut = rowsLeftOut(map);
      if (leftOut.rows.length > 0) context.warn(text('import_rows_left_out', leftOut));
      return {
        sheet: map.sheet.name,
        columns: map.columns.map(({ value, title, letter }) => ({ name: value, title, letter })),
        details: details(),
        rows: () => recordsOf({ source, version, map, options }, given),
      };
    } finally {
      await input.close();
    }
  });
}

interface Reading {
  source: Source;
  version: string;
  map: TableMap;
  options: TableOptions;
}

async function versionOf(source: Source): Promise<string> {
  if (source instanceof Uint8Array) return '';
  const { size, mtimeMs } = await stat(pathOf(source));
  return `${size} ${mtimeMs}`;
}

async function* recordsOf(
  { source, version, map, options }: Reading,
  run: RunOptions,
): AsyncGenerator<Record<string, Value>> {
  const { context, remove } = await workplaceFor(source, run);
  try {
    if ((await versionOf(source)) !== version) throw new JobError('unreadable_file', text('file_changed'));
    const input = await openInput(options, context);
    try {
      const sheet = input.sheets.find(({ name }) => name === map.sheet.name) ?? input.sheets[0];
      const header = input.format === 'csv' ? map.sample.find(({ number }) => number === map.headerRow) : undefined;
      for await (const { rows } of dataRows({ ...map, sheet }, RECORD_ROLES)) {
        context.signal.throwIfAborted();
        for (const row of rows) {
          if (header && map.headerRow >= map.headerTop) refuseWider(row, header);
          yield Object.fromEntries(map.columns.map(({ value, column }) => [value, valueOf(row.cells[column - 1])]));
        }
      }
    } finally {
      await input.close();
    }
  } catch (error) {
    throw publicError(error, run);
  } finally {
    remove();
  }
}

/** An unquoted separator moves a CSV row's values under other titles. */
function refuseWider({ number, cells }: Row, header: Row): void {
  if (!cells.slice(header.cells.length).every(isBlank))
    throw new JobError('unreadable_file', text('csv_row_wider', { row: number }));
}

function valueOf(cell: Cell | undefined): Value {
  if (!cell || cell.type === 'uncalculated') return null;
  if (cell.type !== 'date') return cell.value;
  if (cell.value < 0 || cell.format.pattern.includes('[h')) return shownText(cell);
  const { year, month, day, hour, minute, second } = datePartsOf(cell.value);
  const joined = (numbers: number[], by: string): string => numbers.map((n) => String(n).padStart(2, '0')).join(by);
  const [date, time] = [joined([year, month, day], '-'), joined([hour, minute, second], ':')];
  return cell.value < 1 ? time : time === '00:00:00' ? date : `${date}T${time}`;
}
