import type { DatabaseJobContext, Sql } from '#contract';
import { type Change, note, noteFailures } from '../ledger/ledger.js';
import { type Arrival, mendFailures } from '../ledger/mending.js';
import type { RowRange } from '../ledger/row-ranges.js';
import { keyOf } from '../records/read-records.js';
import { insertRecords, updateRecords } from '../records/write-records.js';
import type { Definition } from '../schema/definition.js';
import { asFailure } from './checked-row.js';
import { changedFields, type Step } from './plan.js';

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

type Unchanged = Extract<Step, { outcome: 'unchanged' }>;

/** The unchanged rows whose records the undo of an earlier import would still take away. */
async function claimsAmong(sql: Sql, steps: Step[]): Promise<Set<Unchanged>> {
  const unchanged = steps.filter((step) => step.outcome === 'unchanged');
  if (unchanged.length === 0) return new Set();
  const undoable = await sql.query<{ id: string }>(
    `SELECT id FROM unnest($1::uuid[]) id WHERE EXISTS (SELECT FROM task_items WHERE task_id = id AND list = 'changes')`,
    [[...new Set(unchanged.map(({ before }) => before.stamp.task))]],
  );
  const ids = new Set<string | null>(undoable.map(({ id }) => id));
  return new Set(unchanged.filter(({ before }) => ids.has(before.stamp.task)));
}

function changesOf(dataset: Definition, step: Step, claims: Set<Step>): Change[] {
  if (step.outcome === 'failed' || (step.outcome === 'unchanged' && !claims.has(step))) return [];
  const [row, key] = [step.checked.row, keyOf(dataset, step.checked.values)];
  if (step.outcome === 'inserted') return [[row, key]];
  const overwritten = step.outcome === 'updated' ? changedFields(dataset, step) : [];
  const values = Object.fromEntries(overwritten.map(({ field, old }) => [field.name, old]));
  return [[row, key, { values, stamp: step.before.stamp }]];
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
  const claims = await claimsAmong(sql, steps);
  const claimed = Array.from(claims, ({ before }) => ({ ...before, stamp: { ...before.stamp, task: task.id } }));
  await updateRecords(sql, dataset, [], claimed);

  const failures = steps
    .filter((step) => step.outcome === 'failed')
    .map(({ checked, errors }) => ({ position: checked.row, item: asFailure(dataset, checked, errors) }));
  const changes = steps.flatMap((step) => changesOf(dataset, step, claims));
  const firstRow = steps[0].checked.row;
  await noteFailures(sql, task.id, failures);
  if (failures.length < steps.length) await note(sql, task.id, 'imported', importedRanges(steps), firstRow);
  if (changes.length > 0) await note(sql, task.id, 'changes', changes, firstRow);
  if (generations.flat().length === 0) return;
  const arrivals = steps.filter(({ outcome }) => outcome !== 'failed').map((step) => arrivalOf(dataset, step));
  await mendFailures(sql, task.id, firstRow, generations, arrivals);
}
