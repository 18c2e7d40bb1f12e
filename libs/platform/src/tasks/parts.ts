import type { Sql, StoredPart } from '#contract';
import { toJsonb } from '../database/jsonb.js';
import { addItems } from './task-items.js';

/** Stores a task's parts. Each has a recipient, of whom nothing may be known yet. */
export async function addParts(sql: Sql, taskId: string, parts: readonly StoredPart[]): Promise<void> {
  await addItems(
    sql,
    taskId,
    'parts',
    parts.map(({ recipient, ...part }) => part),
  );
  await sql.query(
    `INSERT INTO recipients (task_id, number, name, email, fields)
     SELECT $1, number, given->>'name', given->>'email', coalesce(given->'fields', '{}')
     FROM jsonb_array_elements($2::jsonb) WITH ORDINALITY recipient (given, number)`,
    [taskId, toJsonb(parts.map(({ recipient }) => recipient ?? {}))],
  );
}
