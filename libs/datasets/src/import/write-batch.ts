import type { DatabaseJobContext, Sql } from '#contract';
import { type Change, note, noteFailures, type RowRange } from '../ledger/ledger.js';
import { keyOf } from '../records/read-records.js';
import { insertRecords, updateRecords } from '../records/write-records.js';
import type { Definition } from '../schema/definition.js';
import { asFailure } from './checked-row.js';
import type { Step } from './plan.js';

function importedRanges(steps: Step[]): RowRange[] {
  const ranges: RowRange[] = [];
  let open: RowRange | undefined;
  for (const { outcome, checked } of steps) {
    if (outcome === 'failed') open = undefined;
    else if (open) open[1] = checked.row;
    else ranges.push((open = [checked.row, checked.row]));
  }
  return ranges;
}

function changesOf(dataset: Definition, step: Step): Change[] {
  const { row, values } = step.checked;
  if (step.outcome === 'inserted') return [[row, keyOf(dataset, values)]];
  if (step.outcome !== 'updated') return [];
  const { stamp, values: old } = step.before;
  const overwritten = dataset.fields.flatMap(({ name }, position) =>
    old[position] === step.values[position] ? [] : [[name, old[position]] as const],
  );
  return [[row, keyOf(dataset, values), { values: Object.fromEntries(overwritten), stamp }]];
}

/** Carries out a batch's steps, and notes its failures and what a retry or an undo will need. */
export async function writeBatch(
  sql: Sql,
  dataset: Definition,
  steps: Step[],
  task: DatabaseJobContext['task'],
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
  await noteFailures(sql, task.id, failures);
  if (failures.length < steps.length) await note(sql, task.id, 'imported', importedRanges(steps), firstRow);
  if (changes.length > 0) await note(sql, task.id, 'changes', changes, firstRow);
}
