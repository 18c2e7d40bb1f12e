import { isDeepStrictEqual } from 'node:util';
import { Refusal, type Sql, type Text, text } from '#contract';
import { readRecords } from '../records/read-records.js';
import { columnOf, columnTypeOf, constraintName, primaryKeyOf, tableOf, uniqueOf } from '../records/table.js';
import { ValueReader } from '../values/value-reader.js';
import { aboutFields, type Definition, type Field, keyNames, sameReference } from './definition.js';

function refuse(reason: Text): never {
  throw new Refusal('conflict', reason);
}

const refuseFor = (field: Field, wordsOn: Parameters<typeof aboutFields>[1]): never =>
  refuse(aboutFields([field], wordsOn));

const namesake = ({ fields }: Definition, field: Field): Field | undefined =>
  fields.find(({ name }) => name === field.name);

const sameRules = (before: Field, after: Field): boolean =>
  before.type === after.type &&
  before.format === after.format &&
  isDeepStrictEqual(before.constraints, after.constraints);

const sameKey = (before: Definition, after: Definition): boolean =>
  isDeepStrictEqual(keyNames(before.schema), keyNames(after.schema));

/** Whether every row that was valid under `before` can be stored as it is under `after`. */
export const onlyExtends = (before: Definition, after: Definition): boolean =>
  sameKey(before, after) &&
  after.references.every((reference) => before.references.some((old) => sameReference(old, reference))) &&
  before.fields.every((field) => namesake(after, field)) &&
  after.fields.every((field) => {
    const old = namesake(before, field);
    return old ? sameRules(old, field) : !field.constraints.required;
  });

async function storedValuesPass(sql: Sql, dataset: Definition, before: Field, after: Field): Promise<boolean> {
  const reader = new ValueReader(
    { ...after, missingValues: [], trueValues: undefined, falseValues: undefined },
    { decimal_mark: 'point' },
  );
  const column = dataset.fields.indexOf(before);
  for await (const records of readRecords(sql, dataset)) {
    if (records.some(({ values: { [column]: value } }) => value !== null && reader.read(value) !== value)) return false;
  }
  return true;
}

async function refuseLosses(sql: Sql, before: Definition, after: Definition): Promise<void> {
  const anyRecord = async (clause: string): Promise<boolean> =>
    (await sql.query(`SELECT FROM ${tableOf(before)} ${clause} LIMIT 1`)).length > 0;
  if (!(await anyRecord(''))) return;
  if (!sameKey(before, after)) refuse(text('schema_key_changed'));

  for (const field of after.fields) {
    if (field.constraints.required && !namesake(before, field))
      refuseFor(field, (named) => text('schema_has_blanks', named));
  }
  for (const old of before.fields) {
    const field = namesake(after, old);
    if (field && sameRules(old, field)) continue;
    const column = columnOf(old);
    if (field?.constraints.required && (await anyRecord(`WHERE ${column} IS NULL`))) {
      refuseFor(old, (named) => text('schema_has_blanks', named));
    }
    if (!(await anyRecord(`WHERE ${column} IS NOT NULL`))) continue;
    if (!field) return refuseFor(old, (named) => text('schema_drops_field', named));
    const keepsValues = field.type === old.type || (old.type === 'integer' && field.type === 'number');
    if (!keepsValues) refuseFor(old, (named) => text('schema_changes_type', { ...named, type: old.type }));
    const repeats = `WHERE ${column} IS NOT NULL GROUP BY ${column} HAVING count(*) > 1`;
    if (field.constraints.unique && (await anyRecord(repeats)))
      refuseFor(old, (named) => text('schema_has_repeats', named));
    if (!(await storedValuesPass(sql, before, old, field)))
      refuseFor(old, (named) => text('schema_excludes_values', named));
  }
}

function columnChanges(dataset: Definition, before: Field | undefined, after: Field): string[] {
  const column = columnOf(after);
  const { required, unique } = after.constraints;
  const changes: string[] = [];
  if (!before) changes.push(`ADD COLUMN ${column} ${columnTypeOf(after)}`);
  else if (before.type !== after.type) {
    changes.push(`ALTER ${column} TYPE ${columnTypeOf(after)} USING ${column}::text::${columnTypeOf(after)}`);
  }
  if (required !== (before?.constraints.required ?? false)) {
    changes.push(`ALTER ${column} ${required ? 'SET' : 'DROP'} NOT NULL`);
  }
  if (unique !== (before?.constraints.unique ?? false)) {
    changes.push(unique ? `ADD ${uniqueOf(dataset, after)}` : `DROP CONSTRAINT ${constraintName(dataset, after)}`);
  }
  return changes;
}

/** Alters a dataset's table to fit a new schema, unless a stored value would be lost or break a rule. */
export async function changeTable(sql: Sql, before: Definition, after: Definition): Promise<void> {
  await refuseLosses(sql, before, after);
  const newKey = !sameKey(before, after);
  const changes = [
    ...(newKey ? [`DROP CONSTRAINT ${constraintName(before)}`] : []),
    ...before.fields.filter((field) => !namesake(after, field)).map((field) => `DROP COLUMN ${columnOf(field)}`),
    ...after.fields.flatMap((field) => columnChanges(after, namesake(before, field), field)),
    ...(newKey ? [`ADD ${primaryKeyOf(after)}`] : []),
  ];
  for (const change of changes) await sql.query(`ALTER TABLE ${tableOf(after)} ${change}`);
}
