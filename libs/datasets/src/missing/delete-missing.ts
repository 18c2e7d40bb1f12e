import { isDeepStrictEqual } from 'node:util';
import { type Counts, type Sql, type Text, text } from '#contract';
import { type ImportRun, lockAsChecked } from '../import/run.js';
import { type Deletion, type Listed, note, recallAll, type RowError } from '../ledger/ledger.js';
import { noteRun, readListing, runOf } from '../ledger/listings.js';
import { idOf, keyOf, type Values, inPresentOrder } from '../records/read-records.js';
import { type Actor, deletionRight, ownerOf } from '../records/rights.js';
import { lookUpWhole, removeRecords } from '../records/write-records.js';
import { stillReferredTo } from '../references/referrers.js';
import type { Definition } from '../schema/definition.js';
import { NOT_YOURS, writtenSince } from './survey.js';

const GONE: RowError = { field: null, code: 'changed_since', text: text('missing_gone') };

export const isToDelete = ({ updatedAt, errors }: Listed): boolean => updatedAt !== undefined && !errors;

/** Those of the listed records that must stay after all, by the ids of their keys. */
async function judgeAgain(sql: Sql, dataset: Definition, taskId: string, owner: Actor): Promise<Map<string, RowError>> {
  const mayDelete = await deletionRight(sql, owner);
  const staying = new Map<string, RowError>();
  for await (const listed of readListing(sql, taskId, dataset, 'missing')) {
    const records = listed.filter(isToDelete);
    const keys = records.map(({ values }) => keyOf(dataset, values));
    const stored = await lookUpWhole(sql, dataset, keys);
    for (const [at, { values, updatedAt }] of records.entries()) {
      const now = stored[at];
      // A change in SQL leaves the record's time as it was.
      const isSame =
        now && Date.parse(now.stamp.at!) === Date.parse(updatedAt!) && isDeepStrictEqual(now.values, values);
      if (!isSame) staying.set(idOf(keys[at]), now ? writtenSince(now.stamp) : GONE);
      else if (!mayDelete(now.creatorId)) staying.set(idOf(keys[at]), NOT_YOURS);
    }
  }
  async function* leaving(): AsyncGenerator<Values[]> {
    for await (const listed of readListing(sql, taskId, dataset, 'missing')) {
      const records = listed.filter(isToDelete).map(({ values }) => values);
      yield records.filter((values) => !staying.has(idOf(keyOf(dataset, values))));
    }
  }
  for (const [id, error] of await stillReferredTo(sql, dataset, owner, leaving)) staying.set(id, error);
  return staying;
}

/**
 * Deletes the records that the survey chose, unless they have changed since. It is the import's last commit, and one
 * for all of them, so that an import that is cancelled or dies has deleted none.
 */
export async function deleteMissing({ dataset: checked, context, saved, survey }: ImportRun): Promise<Counts> {
  if (!survey?.toDelete || saved.state.isFinal) return saved.result;
  const { task } = context;
  const phase = text('import_deleting', { records: survey.toDelete });
  context.signal.throwIfAborted();
  context.progress({ step: 'deleting', phase, unit: 'rows', done: 0, total: 0 });

  const { result } = await context.commit(async (sql) => {
    const dataset = await lockAsChecked(sql, checked);
    const staying = await judgeAgain(sql, dataset, task.id, await ownerOf(sql, task.id));
    const fields = dataset.fields.map(({ name }) => name);
    let deleted = 0;
    for await (const { position, item } of recallAll(sql, task.id, 'listed:missing', 1)) {
      if (!('records' in item)) continue;
      const records = item.records.map((one): Listed => {
        const values = inPresentOrder(dataset, item.fields, one.values);
        const error = staying.get(idOf(keyOf(dataset, values)));
        return { ...one, values, ...(isToDelete(one) && (error ? { errors: [error] } : { isDeleted: true })) };
      });
      await noteRun(sql, task.id, 'missing', position - 1, runOf(dataset, records));

      const keys = records.filter(({ isDeleted }) => isDeleted).map(({ values }) => keyOf(dataset, values));
      if (keys.length === 0) continue;
      const first = saved.state.lastRow + deleted + 1;
      const deletions = (await lookUpWhole(sql, dataset, keys)).flatMap((record, at): Deletion[] =>
        record
          ? [{ row: first + at, key: keys[at], values: record.values, stamp: record.stamp, created: record.created }]
          : [],
      );
      await note(sql, task.id, 'deletions', { fields, records: deletions }, first);
      await removeRecords(sql, dataset, keys, { by: task.ownerName, task: task.id });
      deleted += keys.length;
    }
    return { result: { ...saved.result, missing: survey.missing, deleted }, state: { ...saved.state, isFinal: true } };
  });
  return result;
}

/** A sentence for each reason why records that the file lacks are not deleted. */
export async function notesOnKept(sql: Sql, taskId: string): Promise<Text[]> {
  const reasons = await sql.query<{ code: 'forbidden' | 'changed_since' | 'referred_to'; records: number }>(
    `SELECT record -> 'errors' -> 0 ->> 'code' AS code, count(*)::integer AS records
     FROM task_items, jsonb_array_elements(item -> 'records') record
     WHERE task_id = $1 AND list = 'listed:missing' AND record ? 'errors' GROUP BY 1 ORDER BY 1`,
    [taskId],
  );
  return reasons.map(({ code, records }) => text(`missing_kept_${code}`, { records }));
}
