import type { DatabaseJobContext, Sql } from '#contract';
import { noteClaims } from '../ledger/claims.js';
import { type Change, note, noteFailures } from '../ledger/ledger.js';
import { type Arrival, mendFailures } from '../ledger/mending.js';
import type { RowRange } from '../ledger/row-ranges.js';
import { keyOf } from '../records/read-records.js';
import { insertRecords, updateRecords } from '../records/write-records.js';
import type { Definition } from '../schema/definition.js';
import { asFailure } from './checked-row.js';
import { oldValues, type Step } from './plan.js';

/** A range spans blank rows, unless a row in between may be another batch's. */
function importedRanges(steps: Step[], isInterleaved: boolean): RowRange[] {
  const ranges: RowRange[] = [];
  let open: RowRange | undefined;
  for (const { outcome, checked } of steps) {
    if (outcome === 'failed') open = undefined;
    else if (open && (!isInterleaved || open[1] === checked.row - 1)) open[1] = checked.row;
    else ranges.push((open = [checked.row, checked.row]));
  }
  return ranges;
}

function changesOf(dataset: Definition, step: Step): Change[] {
  if (step.outcome === 'failed' || step.outcome === 'unchanged') return [];
  const [row, key] = [step.checked.row, keyOf(dataset, step.checked.values)];
  return step.outcome === 'inserted'
    ? [[row, key]]
    : [[row, key, { values: oldValues(dataset, step), stamp: step.before.stamp }]];
}

function arrivalOf(dataset: Definition, { checked: { row, origin, values } }: Step): Arrival {
  const parts = keyOf(dataset, values);
  return { row, origin, key: Object.fromEntries(dataset.key.map(({ name }, at) => [name, parts[at]])) };
}

/** Carries out a batch's steps, and notes its failures and what a retry or an undo will need. */
export async function writeBatch(
  sql: Sql,
  dataset: Definition,
  steps: Step[],
  task: DatabaseJobContext['task'],
  generations: string[][],
  isInterleaved: boolean,
): Promise<void> {
  const stamp = { by: task.ownerName, at: null, task: task.id };
  const updates = steps.filter((step) => step.outcome === 'updated');
  const changed = dataset.fields.filter((_, at) =>
    updates.some(({ before, values }) => before.values[at] !== values[at]),
  );
  const inserts = steps.filter(({ outcome }) => outcome === 'inserted').map(({ checked }) => checked.values);
  // Updates go first, since one may set free a unique value that a new record takes.
  await updateRecords(
    sql,
    dataset,
    changed,
    updates.map(({ values }) => ({ values, stamp })),
  );
  await insertRecords(sql, dataset, inserts, stamp);

  const failures = steps
    .filter((step) => step.outcome === 'failed')
    .map(({ checked, errors }) => ({ position: checked.row, item: asFailure(dataset, checked, errors) }));
  const changes = steps.flatMap((step) => changesOf(dataset, step));
  const firstRow = steps[0].checked.row;
  const claims = steps
    .filter((step) => step.outcome === 'unchanged')
    .map(({ checked, writer }) => ({
      row: checked.row,
      key: keyOf(dataset, checked.values),
      writer,
    }));
  await noteClaims(sql, task.id, firstRow, claims);
  await noteFailures(sql, task.id, failures);
  if (failures.length < steps.length)
    await note(sql, task.id, 'imported', importedRanges(steps, isInterleaved), firstRow);
  if (changes.length > 0) await note(sql, task.id, 'changes', changes, firstRow);
  if (generations.flat().length === 0) return;
  const arrivals = steps.filter(({ outcome }) => outcome !== 'failed').map((step) => arrivalOf(dataset, step));
  await mendFailures(sql, task.id, firstRow, generations, arrivals);
}
