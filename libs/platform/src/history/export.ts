import type { Sql, Status, Text } from '#contract';
import { conditionOf, type HistoryScope } from './filter.js';

/** A row of the view `task_history`, with the task's outcome in words. A `bigint` column comes as text. */
export interface HistoryRow {
  task_id: string;
  kind: string;
  parent_id: string | null;
  status: Status;
  error_code: string | null;
  message: Text | null;
  created_by: string;
  dataset: string | null;
  file_name: string | null;
  file_bytes: string;
  attempts: number;
  total_rows: string | null;
  succeeded_rows: string | null;
  failed_rows: string | null;
  files: string | null;
  created_at: Date;
  started_at: Date | null;
  finished_at: Date | null;
  waited_seconds: number | null;
  ran_seconds: number | null;
}

const BATCH_ROWS = 2000;

export async function countHistory(sql: Sql, filter: HistoryScope): Promise<number> {
  const { where, params } = conditionOf(filter);
  const [{ total }] = await sql.query<{ total: number }>(
    `SELECT count(*)::int AS total FROM tasks WHERE ${where}`,
    params,
  );
  return total;
}

/** Every task that passes the filter, newest first, in batches. */
export async function* readHistory(sql: Sql, filter: HistoryScope): AsyncGenerator<HistoryRow[]> {
  const { where, params } = conditionOf(filter);
  // The database looks the place up, since a Date would lose its microseconds.
  const older = `(created_at, id) < (SELECT created_at, id FROM tasks WHERE id = $${params.length + 1})`;
  let last: string | undefined;
  for (;;) {
    const rows = await sql.query<HistoryRow>(
      `SELECT task_history.*, batch.message
       FROM (
         SELECT id, message FROM tasks WHERE ${where} ${last ? `AND ${older}` : ''}
         ORDER BY created_at DESC, id DESC LIMIT ${BATCH_ROWS}
       ) batch JOIN task_history ON task_id = batch.id
       ORDER BY created_at DESC, task_id DESC`,
      last ? [...params, last] : params,
    );
    if (rows.length === 0) return;
    yield rows;
    last = rows[rows.length - 1].task_id;
  }
}
