/**
 * A later import that brings a record unchanged claims it: the undo of the import that wrote it then leaves it alone.
 * The claim is kept with that earlier import, for as long as it can be undone, and the record is not written.
 */
import type { Sql } from '#contract';
import { FirstRows } from '../import/first-rows.js';
import { idOf } from '../records/read-records.js';
import type { Value } from '../values/fault.js';
import { forget, type Ledger, note, recall } from './ledger.js';
import { rangesOf } from './row-ranges.js';

export interface Claim {
  row: number;
  key: Value[];
  /** The import or edit that last wrote the record. */
  writer: string | null;
}

export async function noteClaims(sql: Sql, taskId: string, batch: number, claims: Claim[]): Promise<void> {
  if (claims.length === 0) return;
  // The lock keeps them from expiring while their lists grow.
  const undoable = await sql.query<{ id: string }>(
    `SELECT id FROM tasks WHERE id = ANY($1) AND id <> $2 AND NOT expired
       AND EXISTS (SELECT FROM task_items WHERE task_id = id AND list = 'changes')
     ORDER BY id FOR KEY SHARE`,
    [[...new Set(claims.map(({ writer }) => writer))], taskId],
  );
  if (undoable.length === 0) return;
  const keys = new Map<string | null, Value[][]>(undoable.map(({ id }) => [id, []]));
  const rows = claims.filter(({ key, writer }) => keys.get(writer)?.push(key)).map(({ row }) => row);
  for (const { id } of undoable) await note(sql, id, `claimed:${taskId}`, keys.get(id)!, batch);
  await note(sql, taskId, 'claims', { imports: undoable.map(({ id }) => id), rows: rangesOf(rows) }, batch);
}

export async function releaseClaims(sql: Sql, importId: string, batch: number, held: Ledger['claims']): Promise<void> {
  for (const earlier of held.imports) await forget(sql, earlier, `claimed:${importId}`, batch);
  await forget(sql, importId, 'claims', batch);
}

/** The claims on one import's records. */
export class Claimants {
  private readonly read = new Set<string>();
  private readonly imports: string[] = [];
  /** In place of a row it holds the claimant's number. */
  private readonly byKey = new FirstRows();

  constructor(private readonly importId: string) {}

  /** Reads those that were made since the last call. */
  async catchUp(sql: Sql): Promise<void> {
    const batches = await sql.query<{ list: `claimed:${string}`; position: number }>(
      `SELECT list, position FROM task_items WHERE task_id = $1 AND list LIKE 'claimed:%'`,
      [this.importId],
    );
    for (const { list, position } of batches) {
      if (this.read.has(`${list} ${position}`)) continue;
      const number = this.imports.push(list.slice('claimed:'.length));
      for (const key of (await recall(sql, this.importId, list, position)) ?? []) this.byKey.claim(idOf(key), number);
      this.read.add(`${list} ${position}`);
    }
  }

  /** A later import that has brought the record with this key. */
  of(key: Value[]): string | undefined {
    const number = this.imports.length > 0 ? this.byKey.holderOf(idOf(key)) : undefined;
    return number === undefined ? undefined : this.imports[number - 1];
  }
}
