import { JobError, type SplitOptions, text } from '#contract';
import { findColumns, type Table } from '#table';
import { columnLetters } from '#workbook';

/** For each table, the columns that `drop_columns` names. A name must fit one of the tables, and means all that it fits. */
export function droppedColumns(tables: readonly Table[], options: SplitOptions): number[][] {
  const names = [options.drop_columns ?? []].flat();
  const missing = names.find((name) => tables.every((table) => findColumns(table, name).length === 0));
  if (missing !== undefined)
    throw new JobError('invalid_option', text('drop_column_missing', { column: missing, sheet: tables[0].sheet.name }));
  return tables.map((table) => [
    ...new Set(names.flatMap((name) => findColumns(table, name)).map(({ column }) => column)),
  ]);
}

export function checkSomeColumnStays({ columns, left, right }: Table, dropped: readonly number[]): void {
  if (columns.every(({ column }) => column < left || column > right || dropped.includes(column)))
    throw new JobError('invalid_option', text('drop_every_column'));
}

/** What a message calls a column. */
export const columnNameOf = ({ columns }: Table, column: number): string =>
  (columns.find((each) => each.column === column)?.title ?? '') || columnLetters(column);
