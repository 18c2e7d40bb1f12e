import { type Sql, text } from '#contract';
import { type Change, isClaim, type RowError } from '../ledger/ledger.js';
import { lookUp, removeRecords, type StampedValues, updateRecords } from '../records/write-records.js';
import type { Definition } from '../schema/definition.js';

export type Undoing = { change: Change } & (
  { outcome: 'removed' | 'restored' | 'released' } | { outcome: 'failed'; error: RowError }
);

/** Who ran each import that last brought one of the records. */
async function importersOf(sql: Sql, records: (StampedValues | undefined)[]): Promise<Map<string | null, string>> {
  const tasks = await sql.query<{ id: string; owner_name: string }>(
    'SELECT id, owner_name FROM tasks WHERE id = ANY($1)',
    [[...new Set(records.map((record) => record?.stamp.task ?? null))]],
  );
  return new Map(tasks.map(({ id, owner_name }) => [id, owner_name]));
}

function changedSince(record: StampedValues | undefined, importers: Map<string | null, string>): RowError {
  const importer = record && importers.get(record.stamp.task);
  const byHand = record ? text('row_changed_since', { by: record.stamp.by }) : text('row_deleted_since');
  const words = importer === undefined ? byHand : text('row_imported_since', { by: importer });
  return { field: null, code: 'changed_since', text: words };
}

/** Takes back the changes whose records are still as the import left them. */
export async function undoBatch(
  sql: Sql,
  dataset: Definition,
  importId: string,
  changes: Change[],
): Promise<Undoing[]> {
  const { fields } = dataset;
  const records = await lookUp(
    sql,
    dataset,
    dataset.key,
    changes.map(([, key]) => key),
  );
  const importers = await importersOf(sql, records);
  const removals: Change[1][] = [];
  const restorations: StampedValues[] = [];
  const restored = new Set<string>();

  const undoings = changes.map((change, place): Undoing => {
    const [, key, before] = change;
    const record = records[place];
    if (record?.stamp.task !== importId) return { change, outcome: 'failed', error: changedSince(record, importers) };
    if (!before) {
      removals.push(key);
      return { change, outcome: 'removed' };
    }
    for (const name of Object.keys(before.values)) restored.add(name);
    const values = fields.map(({ name }, at) =>
      Object.hasOwn(before.values, name) ? before.values[name] : record.values[at],
    );
    restorations.push({ values, stamp: before.stamp });
    return { change, outcome: isClaim(change) ? 'released' : 'restored' };
  });

  // Removals go first, since a record that the import added may hold a unique value that an old one had.
  await removeRecords(sql, dataset, removals);
  await updateRecords(
    sql,
    dataset,
    fields.filter(({ name }) => restored.has(name)),
    restorations,
  );
  return undoings;
}
