import type { Fix, Proposal, Sql, Text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { findItem, type Numbered } from '#platform/tasks/task-items';
import type { Values } from '../records/read-records.js';
import type { Stamp, WholeRecord } from '../records/write-records.js';
import type { RowCode, Value } from '../values/fault.js';
import type { Entry } from '../values/value-reader.js';
import type { RowRange } from './row-ranges.js';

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
  /** Its number in the import that this one corrects. */
  origin?: number;
  /** Once it is mended: the key under which it got in, by field name. */
  key?: Record<string, Value>;
}

export interface SourceColumn {
  /** Empty where the column has no header. */
  title: string;
  letter: string | null;
  field: string | null;
}

/** A record that a row added, or updated from the values and stamp that it had `before`. */
export type Change = [row: number, key: Value[], before?: { values: Record<string, Value | null>; stamp: Stamp }];

/** A record that an import deleted. Its `row` is numbered on from the file's last. */
export interface Deletion extends WholeRecord {
  row: number;
  key: Value[];
}

/** A record in one of an import's lists. */
export interface Listed {
  row?: number;
  values: Values;
  /** The stored values that would change, by field name. */
  old?: Record<string, Value | null>;
  /** Why it would fail, or is not deleted. */
  errors?: RowError[];
  /** Of a record that is to be deleted: when it was last written. */
  updatedAt?: string | null;
  isDeleted?: true;
}

/** Some records of a list: whole, by their keys, or as all that were stored between two keys `except` a few. */
export type ListedRun = { count: number } & (
  | { fields: string[]; records: Listed[] }
  | { keys: Value[][] }
  | { between: [Value[], Value[]]; at: string; except: Value[][] }
);

/** What an update found when it looked for the records that its file lacks. */
export interface MissingSurvey {
  /** A record that was written after this is not deleted. */
  checkedAt: string;
  stored: number;
  missing: number;
  toDelete: number;
}

/** A row that got in, and a failed row of another import that it stands for. */
export type Mend = [row: number, task: string, failedRow: number];

/** What earlier imports of the same file hand down to a retry. It holds only while the sheet is the same. */
export interface Inheritance {
  sheet: string | null;
  /** Rows that got in, by whichever import. */
  imported: RowRange[];
  /** More of them, by the import that had them in when the retry was made. */
  importedBy?: Record<string, RowRange[]>;
  /** When the whole file was last run anew. Imports made before then do not count. */
  since?: string;
  fixes: Fix[];
  /** The rows of fixes that were dropped, since another import had got them in. */
  late?: number[];
  /** The duplicates that a person has dismissed. */
  dismissed?: number[];
}

/** What a task keeps until it expires, by list. Stored data: a released shape may only gain optional properties. */
export interface Ledger {
  /** One item: where the rows came from, the import whose failed rows they correct, and when they were exported. */
  source: { sheet: string; columns: SourceColumn[]; corrects?: string; exportedAt?: string };
  /** By row number. */
  failures: FailedRow;
  /** By row number: the failures that a later import got in. */
  mended: FailedRow;
  /** By row number: the duplicates that a person took off the failures. */
  dismissed: FailedRow;
  /** By each batch's first row: the failures of other imports that it got in. */
  mends: Mend[];
  /** By each batch's first row: what the review of this number showed. */
  [list: `shown:${number}`]: [row: number, digest: number][];
  /** Digests of the records that the review of this number showed for deletion. */
  [list: `shown-deletions:${number}`]: number[];
  /** By the number of each run's first record: the lists of the last review, and the records that the file lacks. */
  [list: `listed:${string}`]: ListedRun;
  /** One item. */
  survey: MissingSurvey;
  /** By each batch's first row: its unchanged rows whose records these earlier imports could still take back. */
  claims: { imports: string[]; rows: RowRange[] };
  /** By the batches of the later import of this id: the keys of this one's records that it brought unchanged. */
  [list: `claimed:${string}`]: Value[][];
  /** By each run's first row: what an undo is still to bring back. */
  deletions: { fields: string[]; records: Deletion[] };
  /** By each batch's first row: the rows that were run out of their turn, since earlier ones name their records. */
  early: number[];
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

export async function forgetList(sql: Sql, taskId: string, list: keyof Ledger): Promise<void> {
  await sql.query('DELETE FROM task_items WHERE task_id = $1 AND list = $2', [taskId, list]);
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
