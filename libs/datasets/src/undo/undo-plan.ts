import type { Sql, UndoPlan } from '#contract';
import { columnOf, tableOf, typeOf } from '../records/table.js';
import type { Definition } from '../schema/definition.js';

const UNDOABLE = `task_items WHERE task_id = $1 AND list IN ('changes', 'claims', 'deletions')`;

export const canUndo = async (sql: Sql, importId: string): Promise<boolean> =>
  (await sql.query(`SELECT FROM ${UNDOABLE} LIMIT 1`, [importId])).length > 0;

type Undoable = Record<'changes' | 'claims' | 'deletions', number>;

/** The records that an import wrote, brought unchanged or deleted, and that no undo has dealt with. */
export async function countUndoable(sql: Sql, importId: string): Promise<Undoable> {
  const lists = await sql.query<{ list: keyof Undoable; total: number }>(
    `SELECT list, sum(CASE list
       WHEN 'changes' THEN jsonb_array_length(item)
       WHEN 'deletions' THEN jsonb_array_length(item -> 'records')
       ELSE (SELECT sum((span ->> 1)::integer - (span ->> 0)::integer + 1) FROM jsonb_array_elements(item -> 'rows') span)
     END)::integer AS total FROM ${UNDOABLE} GROUP BY list`,
    [importId],
  );
  return { changes: 0, claims: 0, deletions: 0, ...Object.fromEntries(lists.map(({ list, total }) => [list, total])) };
}

/** What undoing an import would do as of now. It does not foresee what references will hold back. */
export async function planUndo(sql: Sql, dataset: Definition, importId: string): Promise<UndoPlan> {
  const { changes, claims, deletions } = await countUndoable(sql, importId);
  const hasKey = (key: string): string =>
    dataset.key.map((field, at) => `record.${columnOf(field)} = (${key} ->> ${at})::${typeOf(field)}`).join(' AND ');
  const [{ remove, others, taken }] = await sql.query<Record<'remove' | 'others' | 'taken', number>>(
    `WITH claimed AS MATERIALIZED (
       SELECT jsonb_array_elements(item) AS key FROM task_items WHERE task_id = $1 AND list LIKE 'claimed:%'
     ), deleted AS MATERIALIZED (
       SELECT jsonb_array_elements(item -> 'records') -> 'key' AS key FROM task_items WHERE task_id = $1 AND list = 'deletions'
     )
     SELECT count(*) FILTER (WHERE _created_in = $1)::integer AS remove,
            count(*) FILTER (WHERE _created_in IS DISTINCT FROM $1)::integer AS others,
            (SELECT count(*)::integer FROM deleted JOIN ${tableOf(dataset)} record ON ${hasKey('deleted.key')}) AS taken
     FROM ${tableOf(dataset)} record
     WHERE _updated_in = $1 AND NOT EXISTS (SELECT FROM claimed WHERE ${hasKey('claimed.key')})`,
    [importId],
  );
  const undos = await sql.query<{ id: string }>(
    `SELECT id FROM tasks WHERE parent_id = $1 AND kind = 'undo' AND status IN ('success', 'partial_success')
     ORDER BY created_at DESC LIMIT 1`,
    [importId],
  );
  const reinstate = deletions - taken;
  return {
    remove,
    restore: others,
    reinstate,
    release: claims,
    changed_since: Math.max(0, changes - remove - others) + taken,
    undone_by: remove + others + claims + reinstate === 0 ? (undos.at(0)?.id ?? null) : null,
  };
}
