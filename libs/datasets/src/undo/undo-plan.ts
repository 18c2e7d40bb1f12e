import type { Sql, UndoPlan } from '#contract';
import { tableOf } from '../records/table.js';
import type { Definition } from '../schema/definition.js';

export const canUndo = async (sql: Sql, importId: string): Promise<boolean> =>
  (await sql.query(`SELECT FROM task_items WHERE task_id = $1 AND list = 'changes' LIMIT 1`, [importId])).length > 0;

/** The records that an import wrote, and that no undo has dealt with. */
export async function countChanges(sql: Sql, importId: string): Promise<number> {
  const [{ total }] = await sql.query<{ total: number }>(
    `SELECT coalesce(sum(jsonb_array_length(item)), 0)::integer AS total
     FROM task_items WHERE task_id = $1 AND list = 'changes'`,
    [importId],
  );
  return total;
}

/** What undoing an import would do as of now. */
export async function planUndo(sql: Sql, dataset: Definition, importId: string): Promise<UndoPlan> {
  const changes = await countChanges(sql, importId);
  const [{ remove, restore }] = await sql.query<{ remove: number; restore: number }>(
    `SELECT count(*) FILTER (WHERE _created_in = $1)::integer AS remove,
            count(*) FILTER (WHERE _created_in IS DISTINCT FROM $1)::integer AS restore
     FROM ${tableOf(dataset)} WHERE _updated_in = $1`,
    [importId],
  );
  const undos = await sql.query<{ id: string }>(
    `SELECT id FROM tasks WHERE parent_id = $1 AND kind = 'undo' AND status IN ('success', 'partial_success')
     ORDER BY created_at DESC LIMIT 1`,
    [importId],
  );
  const undone_by = remove + restore === 0 ? (undos.at(0)?.id ?? null) : null;
  return { remove, restore, changed_since: Math.max(0, changes - remove - restore), undone_by };
}
