import type { Sql } from '#contract';
import { toJsonb } from '../database/jsonb.js';

/** A file that was uploaded beside a task's first one. Its role is the form's field. */
export interface ExtraFile {
  role: string;
  key: string;
  name: string;
  size: number;
}

export async function addExtraFiles(sql: Sql, taskId: string, files: readonly ExtraFile[]): Promise<void> {
  if (files.length === 0) return;
  await sql.query(
    `INSERT INTO task_files (task_id, position, role, key, name, size)
     SELECT $1, position, file->>'role', file->>'key', file->>'name', (file->>'size')::double precision
     FROM jsonb_array_elements($2::jsonb) WITH ORDINALITY given (file, position)`,
    [taskId, toJsonb(files)],
  );
}

/** In the order in which they were sent. */
export const extraFilesOf = (sql: Sql, taskId: string): Promise<ExtraFile[]> =>
  sql.query('SELECT role, key, name, size FROM task_files WHERE task_id = $1 ORDER BY position', [taskId]);

/** Puts a file, or none, in place of those of a role, and gives their keys. Gives nothing unless the task waits for an answer. */
export async function replaceExtraFile(
  sql: Sql,
  taskId: string,
  role: string,
  file?: ExtraFile,
): Promise<string[] | undefined> {
  const asking = await sql.query(`SELECT FROM tasks WHERE id = $1 AND status = 'action_required' FOR UPDATE`, [taskId]);
  if (asking.length === 0) return undefined;
  const before = await extraFilesOf(sql, taskId);
  const replaced = before.filter((one) => one.role === role);
  await sql.query('DELETE FROM task_files WHERE task_id = $1', [taskId]);
  await addExtraFiles(sql, taskId, [...before.filter((one) => !replaced.includes(one)), ...(file ? [file] : [])]);
  const growth = replaced.reduce((sum, { size }) => sum - size, file?.size ?? 0);
  await sql.query('UPDATE tasks SET input_bytes = input_bytes + $2 WHERE id = $1', [taskId, growth]);
  return replaced.map(({ key }) => key);
}

/** Those of the keys that no unexpired task has. A retry shares its parent's files. */
export async function unusedAmong(sql: Sql, keys: readonly string[]): Promise<string[]> {
  if (keys.length === 0) return [];
  const used = await sql.query<{ key: string }>(
    'SELECT key FROM task_files JOIN tasks ON id = task_id WHERE key = ANY($1) AND NOT expired',
    [keys],
  );
  return keys.filter((key) => used.every((row) => row.key !== key));
}
