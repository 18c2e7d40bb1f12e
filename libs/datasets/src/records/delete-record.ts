import { Refusal, type Sql, text } from '#contract';
import { lockDataset } from '../schema/catalog.js';
import { keyAt } from './address.js';
import { CREATOR_SQL } from './read-records.js';
import { columnsOf, parametersOf, tableOf } from './table.js';

export interface Deleter {
  name: string;
  mayDelete: (creatorId: string | null) => boolean;
}

/** Removes one record and notes who did. Call it in a transaction, which a refusal rolls back. */
export async function deleteRecord(sql: Sql, name: string, address: string, deleter: Deleter): Promise<void> {
  const dataset = await lockDataset(sql, name);
  const key = keyAt(dataset, address);
  const deleted = key
    ? await sql.query<{ creator_id: string | null }>(
        `DELETE FROM ${tableOf(dataset)} record WHERE (${columnsOf(dataset.key)}) = (${parametersOf(dataset.key)})
         RETURNING ${CREATOR_SQL} AS creator_id`,
        key,
      )
    : [];
  if (deleted.length === 0) throw new Refusal('not_found', text('record_not_found'));
  if (!deleter.mayDelete(deleted[0].creator_id)) throw new Refusal('forbidden', text('record_not_yours'));
  const note = 'INSERT INTO deleted_records (dataset, key, deleted_by) VALUES ($1, $2, $3)';
  await sql.query(note, [name, key, deleter.name]);
}
