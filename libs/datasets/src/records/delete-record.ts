import { Refusal, type Sql, text } from '#contract';
import { stillReferredTo } from '../references/referrers.js';
import { lockDataset } from '../schema/catalog.js';
import { requireRecord } from './address.js';
import { idOf, keyOf } from './read-records.js';
import { type Actor, deletionRight } from './rights.js';
import { removeRecords } from './write-records.js';

/** Removes one record and notes who did. Call it in a transaction. */
export async function deleteRecord(sql: Sql, name: string, address: string, actor: Actor): Promise<void> {
  const dataset = await lockDataset(sql, name);
  const { values, creator_id } = await requireRecord(sql, dataset, address);
  if (!(await deletionRight(sql, actor))(creator_id)) throw new Refusal('forbidden', text('record_not_yours'));
  const key = keyOf(dataset, values);
  const referred = (await stillReferredTo(sql, dataset, actor, () => [[values]])).get(idOf(key));
  if (referred) throw new Refusal('conflict', referred.text);
  await removeRecords(sql, dataset, [key], { by: actor.name, task: null });
}
