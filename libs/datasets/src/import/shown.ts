/** What a review showed, so that its confirmation covers that and no more. */
import { crc32 } from 'node:zlib';
import type { Sql } from '#contract';
import { forgetList, type Ledger, type Listed, note, recallAll } from '../ledger/ledger.js';
import { readListing } from '../ledger/listings.js';
import { isToDelete } from '../missing/delete-missing.js';
import type { Definition } from '../schema/definition.js';
import { changedFields, type Step } from './plan.js';

const BATCHES_AT_ONCE = 50;

/** Whether a step would write something that the last review did not show. */
export type IsUnshown = (step: Step) => boolean;

/** Of all that a step changes, from what to what. 0 where it changes nothing. */
function digestOf(dataset: Definition, step: Step): number {
  if (step.outcome !== 'inserted' && step.outcome !== 'updated') return 0;
  const changes = changedFields(dataset, step).map(({ field, old, value }) => [field.name, old, value]);
  const record = dataset.key.map((field) => step.checked.values[dataset.fields.indexOf(field)]);
  return crc32(JSON.stringify([step.outcome, record, changes])) || 1;
}

/** The reviews that reached a person. Only those count, since a job may die between noting one and asking. */
export async function reviewsOf(sql: Sql, taskId: string): Promise<number> {
  const asked = `SELECT FROM task_events WHERE task_id = $1 AND event = 'asked' AND question = 'confirm'`;
  return (await sql.query(asked, [taskId])).length;
}

export async function forgetAllShownBut(sql: Sql, taskId: string, review: number): Promise<void> {
  await sql.query(`DELETE FROM task_items WHERE task_id = $1 AND list LIKE 'shown:%' AND list <> $2`, [
    taskId,
    `shown:${review}`,
  ]);
}

export function noteShown(sql: Sql, taskId: string, review: number, dataset: Definition, steps: Step[]): Promise<void> {
  const digests = steps.map((step): Ledger['shown:1'][number] => [step.checked.row, digestOf(dataset, step)]);
  const changing = digests.filter(([, digest]) => digest !== 0);
  return note(sql, taskId, `shown:${review}`, changing, steps[0].checked.row);
}

export async function recallShown(sql: Sql, taskId: string, review: number, dataset: Definition): Promise<IsUnshown> {
  let byRow = new Uint32Array(0);
  for await (const { item } of recallAll(sql, taskId, `shown:${review}`, BATCHES_AT_ONCE)) {
    for (const [row, digest] of item) {
      if (row >= byRow.length) {
        const shorter = byRow;
        (byRow = new Uint32Array(row * 2)).set(shorter);
      }
      byRow[row] = digest;
    }
  }
  return (step) => {
    const digest = digestOf(dataset, step);
    return digest !== 0 && digest !== byRow[step.checked.row];
  };
}

const deletionDigest = ({ values }: Listed): number => crc32(JSON.stringify(values.filter((value) => value !== null)));

export async function noteShownDeletions(sql: Sql, taskId: string, review: number, dataset: Definition): Promise<void> {
  await forgetList(sql, taskId, `shown-deletions:${review}`);
  let run = 0;
  for await (const listed of readListing(sql, taskId, dataset, 'missing')) {
    await note(sql, taskId, `shown-deletions:${review}`, listed.filter(isToDelete).map(deletionDigest), ++run);
  }
}

/** How many records would be deleted that the review did not show so. */
export async function countUnshownDeletions(
  sql: Sql,
  taskId: string,
  review: number,
  dataset: Definition,
): Promise<number> {
  const shown = new Set<number>();
  for await (const { item } of recallAll(sql, taskId, `shown-deletions:${review}`, BATCHES_AT_ONCE)) {
    for (const digest of item) shown.add(digest);
  }
  let unshown = 0;
  for await (const listed of readListing(sql, taskId, dataset, 'missing')) {
    unshown += listed.filter((record) => isToDelete(record) && !shown.has(deletionDigest(record))).length;
  }
  return unshown;
}
