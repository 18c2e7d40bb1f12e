import type { Sql } from '#contract';
import type { Definition, Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { arrayLiteral } from './array-literal.js';
import type { Values } from './read-records.js';
import { columnOf, columnsOf, tableOf, typeOf, valuesSql } from './table.js';

/** Who last wrote a record, when (now, if null), and in which import. */
export interface Stamp {
  by: string;
  at: string | null;
  task: string | null;
}

export interface StampedValues {
  values: Values;
  stamp: Stamp;
}

/** A batch reaches Postgres as one array for each column, which `unnest` turns back into rows. */
const arraysOf = (fields: Field[]): string =>
  fields.map((field, index) => `$${index + 1}::${typeOf(field)}[]`).join(', ');
const namesOf = (fields: Field[]): string => fields.map((_, index) => `c${index}`).join(', ');
const matching = (fields: Field[]): string =>
  fields.map((field, index) => `record.${columnOf(field)} = given.c${index}`).join(' AND ');
const columnsFrom = (rows: Values[], positions: number[]): string[] =>
  positions.map((position) => arrayLiteral(rows.map((values) => values[position])));

/** For each tuple of values, the record that has them in the fields `by`, which are the key or a unique field. */
export async function lookUp(
  sql: Sql,
  dataset: Definition,
  by: Field[],
  tuples: Values[],
): Promise<(StampedValues | undefined)[]> {
  // The LIMIT keeps the planner to the index, even where a growing table has no statistics yet.
  const found = await sql.query<Stamp & { place: number; values: Values }>(
    `SELECT given.place::integer, found.* FROM unnest(${arraysOf(by)}) WITH ORDINALITY given(${namesOf(by)}, place),
     LATERAL (
       SELECT ${valuesSql(dataset.fields)} AS values, updated_by AS by, to_json(updated_at) AS at, _updated_in AS task
       FROM ${tableOf(dataset)} record WHERE ${matching(by)} LIMIT 1
     ) found`,
    columnsFrom(tuples, [...by.keys()]),
  );
  const records = new Array<StampedValues | undefined>(tuples.length);
  for (const { place, values, ...stamp } of found) records[place - 1] = { values, stamp };
  return records;
}

export async function insertRecords(sql: Sql, dataset: Definition, rows: Values[], { by, task }: Stamp): Promise<void> {
  if (rows.length === 0) return;
  const fields = dataset.fields.filter((_, position) => rows.some((values) => values[position] !== null));
  const stamp = `$${fields.length + 1}::text, statement_timestamp(), $${fields.length + 2}::uuid`;
  // In FROM, `unnest` would first copy all the rows to a store of its own.
  const columns = fields.map((field, index) => `unnest($${index + 1}::${typeOf(field)}[])`).join(', ');
  await sql.query(
    `INSERT INTO ${tableOf(dataset)}
       (${columnsOf(fields)}, created_by, created_at, _created_in, updated_by, updated_at, _updated_in)
     SELECT ${columns}, ${stamp}, ${stamp}`,
    [
      ...columnsFrom(
        rows,
        fields.map((field) => dataset.fields.indexOf(field)),
      ),
      by,
      task,
    ],
  );
}

/** Writes the fields `changed`, and the stamp, of the records with these values' keys. */
export async function updateRecords(
  sql: Sql,
  dataset: Definition,
  changed: Field[],
  updates: StampedValues[],
): Promise<void> {
  if (updates.length === 0) return;
  const sent = [...dataset.key, ...changed];
  const settings = changed.map((field) => `${columnOf(field)} = given.c${sent.indexOf(field)}, `).join('');
  const stamps = `$${sent.length + 1}::text[], $${sent.length + 2}::timestamptz[], $${sent.length + 3}::uuid[]`;
  await sql.query(
    `UPDATE ${tableOf(dataset)} record
     SET ${settings} updated_by = given.by, updated_at = coalesce(given.at, statement_timestamp()), _updated_in = given.task
     FROM unnest(${arraysOf(sent)}, ${stamps}) given(${namesOf(sent)}, by, at, task)
     WHERE ${matching(dataset.key)}`,
    [
      ...columnsFrom(
        updates.map(({ values }) => values),
        sent.map((field) => dataset.fields.indexOf(field)),
      ),
      ...(['by', 'at', 'task'] as const).map((part) => updates.map(({ stamp }) => stamp[part])),
    ],
  );
}

export async function removeRecords(sql: Sql, dataset: Definition, keys: Value[][]): Promise<void> {
  if (keys.length === 0) return;
  const { key } = dataset;
  await sql.query(
    `DELETE FROM ${tableOf(dataset)} record USING unnest(${arraysOf(key)}) given(${namesOf(key)}) WHERE ${matching(key)}`,
    columnsFrom(keys, [...key.keys()]),
  );
}
