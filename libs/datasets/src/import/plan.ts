import { type ImportOptions, type Sql, text } from '#contract';
import type { RowError } from '../ledger/ledger.js';
import { writersOfAlike } from '../records/alike.js';
import { keyOf, type Values } from '../records/read-records.js';
import { lookUp, type StampedValues } from '../records/write-records.js';
import type { ReferenceGuard } from '../references/guard.js';
import type { Definition, Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import type { CheckedRow } from './checked-row.js';
import type { OutdatedRows } from './outdated.js';

/** What rows are held to, beside their own checks. */
export interface Rules extends Pick<ImportOptions, 'update_existing' | 'blanks'> {
  /** By field. One without a column is never erased. */
  hasColumn: boolean[];
  references: ReferenceGuard;
  outdated?: OutdatedRows;
}

/** What a row does to the stored records. An unchanged one has what is `stored` only where its cells say less. */
export type Step = { checked: CheckedRow } & (
  | { outcome: 'inserted' }
  | { outcome: 'unchanged'; writer: string | null; stored?: Values }
  | { outcome: 'updated'; before: StampedValues; values: Values }
  | { outcome: 'failed'; errors: RowError[] }
);

/** The fields that an update changes, or that a new record fills. */
export function changedFields(
  { fields }: Definition,
  step: Step,
): { field: Field; old: Value | null; value: Value | null }[] {
  const [before, after] = step.outcome === 'updated' ? [step.before.values, step.values] : [[], step.checked.values];
  return fields
    .map((field, position) => ({ field, old: before[position] ?? null, value: after[position] }))
    .filter(({ old, value }) => old !== value);
}

/** What an update overwrites, by field name. */
export const oldValues = (dataset: Definition, step: Step): Record<string, Value | null> =>
  Object.fromEntries(changedFields(dataset, step).map(({ field, old }) => [field.name, old]));

/** The blank cells of a row that left a stored value, which `blanks=clear` would erase. */
export function blanksIgnored({ fields }: Definition, { blanks, hasColumn }: Rules, step: Step): number {
  const stored = step.outcome === 'updated' ? step.before.values : step.outcome === 'unchanged' && step.stored;
  if (blanks === 'clear' || !stored) return 0;
  let ignored = 0;
  for (let at = 0; at < fields.length; at++) {
    const isIgnored = hasColumn[at] && step.checked.values[at] === null && stored[at] !== null;
    if (isIgnored && !fields[at].constraints.required) ignored++;
  }
  return ignored;
}

function fail(steps: Step[], place: number, errors: RowError[]): void {
  const step = steps[place];
  const earlier = step.outcome === 'failed' ? step.errors : [];
  const fresh = errors.filter(({ field }) => !earlier.some((error) => error.field === field));
  steps[place] = { checked: step.checked, outcome: 'failed', errors: [...earlier, ...fresh] };
}

async function holdOutdated(sql: Sql, steps: Step[], outdated: OutdatedRows): Promise<void> {
  const added = steps.filter(({ outcome }) => outcome === 'inserted').map(({ checked }) => checked);
  const deleted = await outdated.deletedSince(sql, added);
  for (const [place, step] of steps.entries()) {
    const error =
      step.outcome === 'updated' ? outdated.changedSince(step.checked, step.before) : deleted.get(step.checked);
    if (error) fail(steps, place, [error]);
  }
}

/** A row that fails anyway is checked too, so that it shows all its errors at once. */
async function guardReferences(sql: Sql, steps: Step[], references: ReferenceGuard): Promise<void> {
  const places = [...steps.keys()].filter((place) => steps[place].outcome !== 'unchanged');
  const writes = places.map((place) => {
    const step = steps[place];
    return step.outcome === 'updated'
      ? { before: step.before.values, after: step.values }
      : { after: step.checked.values };
  });
  for (const [at, errors] of await references.errorsOf(sql, writes)) fail(steps, places[at], errors);
}

function stepOf(
  { fields, key }: Definition,
  checked: CheckedRow,
  stored: StampedValues | undefined,
  { update_existing, blanks, hasColumn }: Rules,
): Step {
  const before = update_existing ? stored : undefined;
  const clears = (position: number): boolean => blanks === 'clear' && hasColumn[position];
  const values = before
    ? checked.values.map((value, position) => value ?? (clears(position) ? null : before.values[position]))
    : checked.values;

  const errors = checked.errors?.slice() ?? [];
  const isBlamed = (name: string): boolean => errors.some(({ field }) => field === name);
  for (const [position, { name, constraints }] of fields.entries()) {
    if (values[position] !== null || !constraints.required || isBlamed(name)) continue;
    errors.push({ field: name, code: 'required', text: text('cell_required') });
  }
  if (stored && !before && !isBlamed(key[0].name)) {
    errors.push({ field: key[0].name, code: 'already_exists', text: text('row_exists') });
  }

  if (errors.length > 0) return { checked, outcome: 'failed', errors };
  if (!before) return { checked, outcome: 'inserted' };
  const changes = values.some((value, position) => value !== before.values[position]);
  return changes
    ? { checked, outcome: 'updated', before, values }
    : { checked, outcome: 'unchanged', writer: before.stamp.task, stored: before.values };
}

/** Fails the rows whose unique values belong to other records. An earlier row may set a value free. */
async function guardUniqueValues(sql: Sql, dataset: Definition, steps: Step[], freed: Set<string>): Promise<void> {
  const unique = [];
  for (const [position, field] of dataset.fields.entries()) {
    if (!field.constraints.unique) continue;
    const wanted = steps.map(({ outcome, checked }) => [outcome === 'unchanged' ? null : checked.values[position]]);
    unique.push({ field, position, holders: await lookUp(sql, dataset, [field], wanted) });
  }
  if (unique.length === 0) return;

  for (const [place, step] of steps.entries()) {
    const { checked } = step;
    const errors = step.outcome === 'failed' ? step.errors : [];
    const isOwn = (holder: StampedValues): boolean =>
      keyOf(dataset, holder.values).join('\0') === keyOf(dataset, checked.values).join('\0');
    for (const { field, position, holders } of unique) {
      const holder = holders[place];
      if (!holder || isOwn(holder) || freed.has(`${position} ${holder.values[position]}`)) continue;
      if (errors.some((error) => error.field === field.name)) continue;
      errors.push({ field: field.name, code: 'already_exists', text: text('row_value_taken') });
    }
    if (errors.length > 0) steps[place] = { checked, outcome: 'failed', errors };
    else if (step.outcome === 'updated') {
      for (const { position } of unique) {
        if (step.values[position] !== step.before.values[position])
          freed.add(`${position} ${step.before.values[position]}`);
      }
    }
  }
}

/** Whoever plans several batches without writing them passes the same `freed` to each. */
export type Planner = (sql: Sql, rows: CheckedRow[], freed?: Set<string>) => Promise<Step[]>;

/** Compares rows with the stored records. A review and the import itself both go by this. */
export function plannerFor(dataset: Definition, rules: Rules): Planner {
  // In a weekly file nearly every row is as it is stored. For as long as most are, they are found the quick way first.
  let areMostAlike = false;
  return async (sql, rows, freed = new Set()) => {
    const writers = areMostAlike
      ? await writersOfAlike(
          sql,
          dataset,
          rules.hasColumn,
          rows.map(({ values }) => values),
        )
      : [];
    const isAlike = ({ errors }: CheckedRow, place: number): boolean => writers[place] !== undefined && !errors;
    const others = rows.filter((checked, place) => !isAlike(checked, place));
    const stored = await lookUp(
      sql,
      dataset,
      dataset.key,
      others.map(({ values }) => keyOf(dataset, values)),
    );
    let next = 0;
    const steps = rows.map((checked, place): Step =>
      isAlike(checked, place)
        ? { checked, outcome: 'unchanged', writer: writers[place] ?? null }
        : stepOf(dataset, checked, stored[next++], rules),
    );
    areMostAlike =
      steps.filter((step) => step.outcome === 'unchanged' && !blanksIgnored(dataset, rules, step)).length >
      rows.length / 2;
    if (rules.outdated) await holdOutdated(sql, steps, rules.outdated);
    await guardReferences(sql, steps, rules.references);
    await guardUniqueValues(sql, dataset, steps, freed);
    return steps;
  };
}

/** Takes each sound row for a new record without looking it up. If the database takes them all, `plan` would agree. */
export function assumingNew({ fields }: Definition, { references, outdated }: Rules, plan: Planner): Planner {
  const isSound = (checked: CheckedRow): boolean =>
    !checked.errors &&
    !outdated?.covers(checked) &&
    fields.every(({ constraints }, position) => !constraints.required || checked.values[position] !== null);
  return async (sql, rows) => {
    const unknown = await references.errorsOf(
      sql,
      rows.map(({ values }) => ({ after: values })),
    );
    const doubtful = rows.filter((checked, place) => !isSound(checked) || unknown.has(place));
    const failures = doubtful.length > 0 ? await plan(sql, doubtful) : [];
    // An update changes which unique values are free for the other rows.
    if (failures.some(({ outcome }) => outcome !== 'failed')) return plan(sql, rows);
    const failureOf = new Map(failures.map((step) => [step.checked, step]));
    return rows.map((checked) => failureOf.get(checked) ?? { checked, outcome: 'inserted' });
  };
}
