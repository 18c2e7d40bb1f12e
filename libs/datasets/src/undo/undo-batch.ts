import { type Sql, text } from '#contract';
import type { Claimants } from '../ledger/claims.js';
import { type Change, type Deletion, type RowError } from '../ledger/ledger.js';
import { idOf, type Values } from '../records/read-records.js';
import type { Actor } from '../records/rights.js';
import {
  lookUp,
  reinstateRecords,
  removeRecords,
  type StampedValues,
  updateRecords,
} from '../records/write-records.js';
import { type Prospects, ReferenceGuard } from '../references/guard.js';
import { stillReferredTo } from '../references/referrers.js';
import type { Definition } from '../schema/definition.js';
import type { Value } from '../values/fault.js';

export type Undoing = { row: number; key: Value[] } & (
  { outcome: 'removed' | 'restored' | 'released' | 'reinstated' } | { outcome: 'failed'; error: RowError }
);

/** One undo at work. */
export interface Undoer {
  taskId: string;
  owner: Actor;
  importId: string;
  claimants: Claimants;
}

/** The import that last brought a record, or the edit that last wrote it. */
const lastBringer = ({ importId, claimants }: Undoer, key: Value[], record?: StampedValues): string | null =>
  record?.stamp.task === importId ? (claimants.of(key) ?? importId) : (record?.stamp.task ?? null);

async function ownersOf(sql: Sql, taskIds: (string | null)[]): Promise<Map<string | null, string>> {
  const tasks = await sql.query<{ id: string; owner_name: string }>(
    'SELECT id, owner_name FROM tasks WHERE id = ANY($1)',
    [[...new Set(taskIds)]],
  );
  return new Map(tasks.map(({ id, owner_name }) => [id, owner_name]));
}

function changedSince(record: StampedValues | undefined, importer: string | undefined): RowError {
  const byHand = record ? text('row_changed_since', { by: record.stamp.by }) : text('row_deleted_since');
  const words = importer === undefined ? byHand : text('row_imported_since', { by: importer });
  return { field: null, code: 'changed_since', text: words };
}

/** For each change, its record if that is still as the import left it, and else why not. */
export async function recordsLeftBy(
  sql: Sql,
  dataset: Definition,
  undoer: Undoer,
  changes: Change[],
): Promise<(StampedValues | RowError)[]> {
  await undoer.claimants.catchUp(sql);
  const keys = changes.map(([, key]) => key);
  const records = await lookUp(sql, dataset, dataset.key, keys);
  const bringers = keys.map((key, at) => lastBringer(undoer, key, records[at]));
  const importers = await ownersOf(sql, bringers);
  return bringers.map((id, at) =>
    id === undoer.importId ? records[at]! : changedSince(records[at], importers.get(id)),
  );
}

/** Takes back the changes whose records are still as the import left them. */
export async function undoBatch(sql: Sql, dataset: Definition, undoer: Undoer, changes: Change[]): Promise<Undoing[]> {
  const { fields } = dataset;
  const errors = new Map<number, RowError>();
  const added: { at: number; values: Values }[] = [];
  const updated: (StampedValues & { at: number; before: Values; names: string[] })[] = [];
  for (const [at, record] of (await recordsLeftBy(sql, dataset, undoer, changes)).entries()) {
    const [, , old] = changes[at];
    if ('code' in record) errors.set(at, record);
    else if (!old) added.push({ at, values: record.values });
    else {
      const values = fields.map(({ name }, place) =>
        Object.hasOwn(old.values, name) ? old.values[name] : record.values[place],
      );
      updated.push({ at, values, stamp: old.stamp, before: record.values, names: Object.keys(old.values) });
    }
  }

  // Removals go first, since a record that the import added may hold a unique value that an old one had.
  const referred = await stillReferredTo(sql, dataset, undoer.owner, () => [added.map(({ values }) => values)]);
  for (const { at } of added) {
    const error = referred.get(idOf(changes[at][1]));
    if (error) errors.set(at, error);
  }
  const removals = added.filter(({ at }) => !errors.has(at)).map(({ at }) => changes[at][1]);
  await removeRecords(sql, dataset, removals, { by: undoer.owner.name, task: undoer.taskId });

  const writes = updated.map(({ before, values }) => ({ before, after: values }));
  const broken = await new ReferenceGuard(dataset, undoer.owner, new Map()).errorsOf(sql, writes);
  for (const [place, [error]] of broken) errors.set(updated[place].at, error);
  const restorations = updated.filter(({ at }) => !errors.has(at));
  const restored = new Set(restorations.flatMap(({ names }) => names));
  await updateRecords(
    sql,
    dataset,
    fields.filter(({ name }) => restored.has(name)),
    restorations,
  );

  return changes.map(([row, key, old], at): Undoing => {
    const error = errors.get(at);
    if (error) return { row, key, outcome: 'failed', error };
    return { row, key, outcome: old ? 'restored' : 'removed' };
  });
}

/** Why each of these deleted records cannot come back, if it cannot. */
export async function barsToReinstating(
  sql: Sql,
  dataset: Definition,
  { owner }: Undoer,
  deletions: Deletion[],
  prospects?: Prospects,
): Promise<(RowError | undefined)[]> {
  const taken = await lookUp(
    sql,
    dataset,
    dataset.key,
    deletions.map(({ key }) => key),
  );
  const writes = deletions.map(({ values }) => ({ after: values }));
  const broken = await new ReferenceGuard(dataset, owner, prospects).errorsOf(sql, writes);
  const addedAgain: RowError = { field: null, code: 'changed_since', text: text('row_added_again') };
  return deletions.map((_, at) => (taken[at] ? addedAgain : broken.get(at)?.[0]));
}

/** Brings back records that the import deleted. */
export async function reinstateBatch(
  sql: Sql,
  dataset: Definition,
  undoer: Undoer,
  deletions: Deletion[],
  prospects: Prospects,
): Promise<Undoing[]> {
  const bars = await barsToReinstating(sql, dataset, undoer, deletions, prospects);
  await reinstateRecords(
    sql,
    dataset,
    deletions.filter((_, at) => !bars[at]),
  );
  return deletions.map(({ row, key }, at) => {
    const error = bars[at];
    return error ? { row, key, outcome: 'failed', error } : { row, key, outcome: 'reinstated' };
  });
}
