/** A failed row that a later import gets in leaves the list of failures, and comes back if that import is undone. */
import type { Sql } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { type FailedRow, forget, type Ledger, type Mend, note, recall } from './ledger.js';

/** A row that got in. */
export interface Arrival extends Pick<FailedRow, 'origin' | 'key'> {
  row: number;
}

/** Keeps the tasks from expiring while their lists change. */
const holding = (ids: string): string =>
  `SELECT id FROM tasks WHERE id = ANY(${ids}) AND NOT expired ORDER BY id FOR KEY SHARE`;

/** The other imports of a task's upload that read this sheet. Row numbers mean nothing on another. */
export function kinOf(sql: Sql, taskId: string, sheet: string): Promise<{ id: string; created_at: Date }[]> {
  return sql.query(
    `SELECT kin.id, kin.created_at FROM tasks task
     JOIN tasks kin ON kin.input_key = task.input_key AND kin.id <> task.id AND NOT kin.expired
     JOIN task_items source ON source.task_id = kin.id AND source.list = 'source'
     WHERE task.id = $1 AND source.item ->> 'sheet' = $2`,
    [taskId, sheet],
  );
}

/** The imports whose failures a task can mend: those of its own upload, of the upload that it corrects, and so on. */
export async function generationsOf(sql: Sql, taskId: string): Promise<string[][]> {
  const generations: string[][] = [];
  for (let id: string | undefined = taskId; id !== undefined;) {
    const source: Ledger['source'] | undefined = await recall(sql, id, 'source');
    if (!source) break;
    const kin = (await kinOf(sql, id, source.sheet)).map((one) => one.id);
    generations.push(id === taskId ? kin : [id, ...kin]);
    id = source.corrects;
  }
  return generations;
}

/** Takes a batch's rows that got in off the failures of earlier imports, and notes which, for an undo. */
export async function mendFailures(
  sql: Sql,
  taskId: string,
  batch: number,
  generations: string[][],
  arrivals: Arrival[],
): Promise<void> {
  const mends: Mend[] = [];
  let sought = arrivals.map(({ row, origin, key }) => ({ row, position: row, origin, key }));
  for (const tasks of generations) {
    const moved = tasks.length > 0 && sought.length > 0 ? await moveFailures(sql, tasks, sought) : [];
    for (const { row, task_id, position } of moved) mends.push([row, task_id, position]);
    const origins = new Map(moved.map(({ row, origin }) => [row, origin]));
    sought = sought.flatMap(({ row, origin, key }) => {
      const position = origin ?? origins.get(row);
      return position ? [{ row, position, origin: undefined, key }] : [];
    });
  }
  if (mends.length > 0) await note(sql, taskId, 'mends', mends, batch);
}

function moveFailures(
  sql: Sql,
  tasks: string[],
  sought: (Arrival & { position: number })[],
): Promise<{ row: number; task_id: string; position: number; origin: number | null }[]> {
  const positions = sought.map(({ position }) => position);
  // The bounds keep the planner to the index, even where the lists have no statistics yet.
  return sql.query(
    `WITH held AS (${holding('$1')})
     UPDATE task_items failure SET list = 'mended', item = item || jsonb_build_object('key', given.key)
     FROM held, jsonb_to_recordset($2::jsonb) given("row" integer, position integer, key jsonb)
     WHERE task_id = held.id AND list = 'failures' AND failure.position = given.position
       AND failure.position BETWEEN $3 AND $4
     RETURNING given."row", task_id, failure.position, item -> 'origin' AS origin`,
    [tasks, toJsonb(sought), Math.min(...positions), Math.max(...positions)],
  );
}

/** Lists again as failed what these rows of an import's batch had mended. */
export async function unmendFailures(sql: Sql, importId: string, batch: number, undone: Set<number>): Promise<void> {
  const mends = await recall(sql, importId, 'mends', batch);
  if (!mends) return;
  const back = mends.filter(([row]) => undone.has(row));
  await sql.query(
    `WITH held AS (${holding('$1')})
     UPDATE task_items failure SET list = 'failures', item = item - 'key'
     FROM held JOIN unnest($1::uuid[], $2::integer[]) given(id, position) USING (id)
     WHERE task_id = given.id AND list = 'mended' AND failure.position = given.position`,
    [back.map(([, task]) => task), back.map(([, , position]) => position)],
  );
  const left = mends.filter(([row]) => !undone.has(row));
  await (left.length > 0 ? note(sql, importId, 'mends', left, batch) : forget(sql, importId, 'mends', batch));
}
