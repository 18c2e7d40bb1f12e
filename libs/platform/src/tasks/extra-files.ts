import type { Sql } from '#contract';
import { storable } from '../database/jsonb.js';

/** A file that was uploaded beside a task's first one. Its role is the form's field. */
export interface ExtraFile {
  role: string;
  key: string;
  name: string;
}

export async function addExtraFiles(sql: Sql, taskId: string, files: readonly ExtraFile[]): Promise<void> {
  if (files.length === 0) return;
  await sql.query(
    `INSERT INTO task_files (task_id, role, key, name, position)
     SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[]) WITH ORDINALITY`,
    [taskId, files.map(({ role }) => role), files.map(({ key }) => key), files.map(({ name }) => storable(name))],
  );
}

/** In the order in which they were sent. */
export const extraFilesOf = (sql: Sql, taskId: string): Promise<ExtraFile[]> =>
  sql.query('SELECT role, key, name FROM task_files WHERE task_id = $1 ORDER BY position', [taskId]);
