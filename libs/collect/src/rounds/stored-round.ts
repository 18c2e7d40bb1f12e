/** A round as the database holds it: a split with `fill_in`, and the tasks of kind `return` under it. */
import { type DatabaseJobContext, JobError, type SplitOptions, type Sql, type StoredPart, text } from '#contract';

export interface RoundSplit {
  id: string;
  options: SplitOptions;
  file_name: string;
  input_key: string;
  result_key: string;
  password_key: string | null;
}

export interface RoundPart extends Pick<StoredPart, 'file' | 'key' | 'offset' | 'bytes' | 'encrypted'> {
  number: number;
  /** What people call it: its recipient's name, else its key. */
  who: string;
}

export interface StoredReturn {
  id: string;
  part: number;
  problems: number;
  created_at: Date;
}

export async function splitOf({ database, task }: DatabaseJobContext): Promise<RoundSplit> {
  const rows = await database.query<RoundSplit>(
    'SELECT id, options, file_name, input_key, result_key, password_key FROM tasks WHERE id = $1 AND NOT expired',
    [task.parentId],
  );
  if (rows.length === 0) throw new JobError('unreadable_file', text('expired'));
  return rows[0];
}

export async function partsOf(sql: Sql, splitId: string): Promise<RoundPart[]> {
  const rows = await sql.query<{ number: number; name: string | null; item: StoredPart }>(
    `SELECT number, name, item FROM recipients
     JOIN task_items ON task_items.task_id = $1 AND list = 'parts' AND position = number
     WHERE recipients.task_id = $1 ORDER BY number`,
    [splitId],
  );
  return rows.map(({ number, name, item }) => ({ ...item, number, who: name ?? (item.key.join(' - ') || item.file) }));
}

/** Of each part, the latest return that was taken; with `among`, of those returns. */
export function countingReturns(sql: Sql, splitId: string, among?: readonly string[]): Promise<StoredReturn[]> {
  return sql.query(
    `SELECT DISTINCT ON (part) id, created_at, (result->>'part')::integer AS part, (result->>'problems')::integer AS problems
     FROM tasks
     WHERE parent_id = $1 AND kind = 'return' AND status IN ('success', 'partial_success') AND NOT expired
       AND ($2::uuid[] IS NULL OR id = ANY ($2))
     ORDER BY part, created_at DESC`,
    [splitId, among ?? null],
  );
}

export async function returnsBeingChecked(sql: Sql, splitId: string): Promise<number> {
  const [{ count }] = await sql.query<{ count: number }>(
    `SELECT count(*)::integer AS count FROM tasks WHERE parent_id = $1 AND kind = 'return' AND finished_at IS NULL`,
    [splitId],
  );
  return count;
}

export async function wholeList<Item>(sql: Sql, taskId: string, list: string): Promise<Item[]> {
  const rows = await sql.query<{ item: Item }>(
    'SELECT item FROM task_items WHERE task_id = $1 AND list = $2 ORDER BY position',
    [taskId, list],
  );
  return rows.map(({ item }) => item);
}
