import type { Sql, UndoPlan } from '#contract';
import { columnOf, tableOf, typeOf } from '../records/table.js';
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

/** The records that an import brought unchanged, and that nobody has touched since. */
async function countClaims(sql: Sql, dataset: Definition, importId: string): Promise<number> {
  const isRecord = dataset.key.map(
    (field, at) => `record.${columnOf(field)} = (change -> 1 ->> ${at})::${typeOf(field)}`,
  );
  const [{ total }] = await sql.query<{ total: number }>(
    `SELECT count(*)::integer AS total FROM task_items, jsonb_array_elements(item) change
     WHERE task_id = $1 AND list = 'changes' AND CASE WHEN change -> 2 -> 'values' = '{}' THEN
       $1 = (SELECT _updated_in FROM ${tableOf(dataset)} record WHERE ${isRecord.join(' AND ')}) END`,
    [importId],
  );
  return total;
}

/** What undoing an import would do as of now. */
export async function planUndo(sql: Sql, dataset: Definition, importId: string): Promise<UndoPlan> {
  const changes = await countChanges(sql, importId);
  const [{ remove, others }] = await sql.query<{ remove: number; others: number }>(
    `SELECT count(*) FILTER (WHERE _created_in = $1)::integer AS remove,
            count(*) FILTER (WHERE _created_in IS DISTINCT FROM $1)::integer AS others
     FROM ${tableOf(dataset)} WHERE _updated_in = $1`,
    [importId],
  );
  const release = await countClaims(sql, dataset, importId);
  const undos = await sql.query<{ id: string }>(
    `SELECT id FROM tasks WHERE parent_id = $1 AND kind = 'undo' AND status IN ('success', 'partial_success')
     ORDER BY created_at DESC LIMIT 1`,
    [importId],
  );
  const undone_by = remove + others === 0 ? (undos.at(0)?.id ?? null) : null;
  return {
    remove,
    restore: others - release,
    release,
    changed_since: Math.max(0, changes - remove - others),
    undone_by,
  };
}
