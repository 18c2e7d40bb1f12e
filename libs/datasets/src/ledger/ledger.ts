import type { Fix, Proposal, Sql, Text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { findItem, type Numbered } from '#platform/tasks/task-items';
import type { Stamp } from '../records/write-records.js';
import type { RowCode, Value } from '../values/fault.js';
import type { Entry } from '../values/value-reader.js';

export interface RowError {
  field: string | null;
  code: RowCode;
  text: Text;
}

export interface FailedRow {
  /** As typed, by field name. Blanks are left out. */
  values: Record<string, Entry>;
  /** What their columns made of cells such as 1,234 or 03/04/2021, which another file would not settle alike. */
  settled?: Record<string, Entry>;
  /** The cells that belong to no field, by column letter. */
  others?: Record<string, string>;
  errors: RowError[];
}

export interface SourceColumn {
  /** Empty where the column has no header. */
  title: string;
  letter: string | null;
  field: string | null;
}

/** From one row to another, both included. */
export type RowRange = [first: number, last: number];

/** A record that a row added, or updated from the values and stamp that it had `before`. */
export type Change = [row: number, key: Value[], before?: { values: Record<string, Value | null>; stamp: Stamp }];

/** What earlier imports of the same file hand down to a retry. It holds only while the sheet is the same. */
export interface Inheritance {
  sheet: string | null;
  imported: RowRange[];
  fixes: Fix[];
}

/** What a task keeps until it expires, by list. Stored data: a released shape may only gain optional properties. */
export interface Ledger {
  /** One item: where the rows came from. */
  source: { sheet: string; columns: SourceColumn[] };
  /** By row number. */
  failures: FailedRow;
  /** By each batch's first row: the rows that got in. */
  imported: RowRange[];
  /** By each batch's first row: what is still to undo. */
  changes: Change[];
  /** One item. */
  inheritance: Inheritance;
  /** One item. */
  proposal: Proposal;
}

export async function noteFailures(sql: Sql, taskId: string, failures: Numbered<FailedRow>[]): Promise<void> {
  if (failures.length === 0) return;
  await sql.query(
    `INSERT INTO task_items (task_id, list, position, item)
     SELECT $1, 'failures', * FROM jsonb_to_recordset($2::jsonb) AS given(position integer, item jsonb)`,
    [taskId, toJsonb(failures)],
  );
}

/** Adds or replaces one item. */
export async function note<List extends keyof Ledger>(
  sql: Sql,
  taskId: string,
  list: List,
  item: Ledger[List],
  position = 1,
): Promise<void> {
  await sql.query(
    `INSERT INTO task_items (task_id, list, position, item) VALUES ($1, $2, $3, $4::jsonb)
     ON CONFLICT (task_id, list, position) DO UPDATE SET item = excluded.item`,
    [taskId, list, position, toJsonb(item)],
  );
}

export const recall = <List extends keyof Ledger>(
  sql: Sql,
  taskId: string,
  list: List,
  position = 1,
): Promise<Ledger[List] | undefined> => findItem(sql, taskId, list, position);

export async function forget(sql: Sql, taskId: string, list: keyof Ledger, position: number): Promise<void> {
  await sql.query('DELETE FROM task_items WHERE task_id = $1 AND list = $2 AND position = $3', [
    taskId,
    list,
    position,
  ]);
}

/** A whole list in order, `atOnce` items at a time. */
export async function* recallAll<List extends keyof Ledger>(
  sql: Sql,
  taskId: string,
  list: List,
  atOnce: number,
): AsyncGenerator<Numbered<Ledger[List]>> {
  for (let after = 0; ;) {
    const items = await sql.query<Numbered<Ledger[List]>>(
      'SELECT position, item FROM task_items WHERE task_id = $1 AND list = $2 AND position > $3 ORDER BY position LIMIT $4',
      [taskId, list, after, atOnce],
    );
    yield* items;
    if (items.length < atOnce) return;
    after = items[atOnce - 1].position;
  }
}
