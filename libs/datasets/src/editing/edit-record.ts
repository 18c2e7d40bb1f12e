/** One record is added or corrected as a row of an import would be. */
import { randomUUID } from 'node:crypto';
import { FieldRefusal, type RecordValue, type RecordValues, Refusal, type Sql, text, textByLanguage } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import type { CheckedRow } from '../import/checked-row.js';
import { oldValues, plannerFor, type Step } from '../import/plan.js';
import type { RowError } from '../ledger/ledger.js';
import { requireRecord } from '../records/address.js';
import { findRecord, keyOf, type OwnedRecord } from '../records/read-records.js';
import { rowErrorOf } from '../records/refusals.js';
import type { Actor } from '../records/rights.js';
import { insertRecords, updateRecords } from '../records/write-records.js';
import { ReferenceGuard } from '../references/guard.js';
import { lockDataset } from '../schema/catalog.js';
import { type Definition, type Field, labelsOf, unknownField } from '../schema/definition.js';
import { Fault, invalid, type Value } from '../values/fault.js';
import { ValueReader } from '../values/value-reader.js';

export interface Saved {
  dataset: Definition;
  record: OwnedRecord;
}

function refuse({ fields }: Definition, errors: RowError[]): never {
  const blamed = fields.filter(({ name }) => errors.some(({ field }) => field === name));
  const words = textByLanguage((language) => text('record_refused', { titles: labelsOf(blamed, language) }));
  const isClash = errors.every(({ code }) => code === 'already_exists' || code === 'referred_to');
  const reworded = errors.map((error) =>
    error.text.code === 'row_exists' ? { ...error, text: text('record_exists') } : error,
  );
  throw new FieldRefusal(isClash ? 'conflict' : 'invalid_request', words, reworded);
}

/** No column says how to read `1,234` or the year 2567, so such a value is refused. */
function readAlone(field: Field, given: RecordValue): Value | null | Fault {
  if (given === null) return null;
  const ownWord = typeof given === 'boolean' ? (given ? field.trueValues : field.falseValues)?.at(0) : undefined;
  const reader = new ValueReader(field);
  const value = reader.readFix(typeof given === 'number' ? given : (ownWord ?? String(given)), '');
  return reader.calendar.doubt ? invalid(text('cell_not_date')) : value;
}

function rowOf(dataset: Definition, given: RecordValues, stored?: OwnedRecord): CheckedRow {
  const unknown = unknownField(dataset, Object.keys(given));
  if (unknown) throw new Refusal('invalid_request', unknown);
  const errors: RowError[] = [];
  const values = dataset.fields.map((field, at) => {
    const old = stored?.values[at] ?? null;
    // A value that is sent back as it was given out is not read again.
    if (!Object.hasOwn(given, field.name) || (old !== null && given[field.name] === old)) return old;
    const value = readAlone(field, given[field.name]);
    if (stored && dataset.key.includes(field)) {
      if (value !== old) errors.push({ field: field.name, code: 'not_allowed', text: text('record_key_is_fixed') });
      return old;
    }
    if (value instanceof Fault) errors.push({ field: field.name, ...value });
    return value instanceof Fault ? null : value;
  });
  return { row: 0, values, errors: errors.length > 0 ? errors : undefined };
}

async function write(sql: Sql, dataset: Definition, step: Step, actor: Actor): Promise<void> {
  if (step.outcome === 'unchanged') return;
  const stamp = { by: actor.name, at: null, task: randomUUID() };
  const old = step.outcome === 'updated' ? oldValues(dataset, step) : undefined;
  if (step.outcome !== 'updated') await insertRecords(sql, dataset, [step.checked.values], stamp);
  else
    await updateRecords(
      sql,
      dataset,
      dataset.fields.filter(({ name }) => Object.hasOwn(old!, name)),
      [{ values: step.values, stamp }],
    );
  await sql.query(
    'INSERT INTO record_edits (id, dataset, key, editor_id, edited_by, old) VALUES ($1, $2, $3, $4, $5, $6::jsonb)',
    [stamp.task, dataset.name, keyOf(dataset, step.checked.values), actor.id, actor.name, old && toJsonb(old)],
  );
}

async function save(
  sql: Sql,
  dataset: Definition,
  given: RecordValues,
  actor: Actor,
  stored?: OwnedRecord,
): Promise<Saved> {
  const plan = plannerFor(dataset, {
    update_existing: stored !== undefined,
    blanks: 'clear',
    hasColumn: dataset.fields.map(() => true),
    references: new ReferenceGuard(dataset, actor, new Map()),
  });
  const [step] = await plan(sql, [rowOf(dataset, given, stored)]);
  if (step.outcome === 'failed') refuse(dataset, step.errors);
  await write(sql, dataset, step, actor).catch((error: unknown) => {
    const refusal = rowErrorOf(error, dataset);
    if (refusal) refuse(dataset, [refusal]);
    throw error;
  });
  return { dataset, record: (await findRecord(sql, dataset, keyOf(dataset, step.checked.values)))! };
}

/** Call it in a transaction. */
export const addRecord = async (sql: Sql, name: string, given: RecordValues, actor: Actor): Promise<Saved> =>
  save(sql, await lockDataset(sql, name), given, actor);

/** Call it in a transaction. `check` may refuse: it gets the record as it is, while nobody else can change it. */
export async function changeRecord(
  sql: Sql,
  { name, address }: { name: string; address: string },
  given: RecordValues,
  actor: Actor,
  check: (before: Saved) => void,
): Promise<Saved> {
  const dataset = await lockDataset(sql, name);
  const record = await requireRecord(sql, dataset, address);
  check({ dataset, record });
  return save(sql, dataset, given, actor, record);
}
