import type { Sql } from '#contract';
import type { Definition, Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { arrayLiteral } from './array-literal.js';
import { CREATOR_SQL, type Values } from './read-records.js';
import { columnOf, columnsOf, tableOf, typeOf, valueArraySql, valuesSql } from './table.js';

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

/** All that it takes to bring a deleted record back. */
export interface WholeRecord extends StampedValues {
  created: Stamp;
}

/** A batch reaches Postgres as one array for each column, which `unnest` turns back into rows. */
const arraysOf = (fields: Field[]): string =>
  fields.map((field, index) => `$${index + 1}::${typeOf(field)}[]`).join(', ');
const namesOf = (fields: Field[]): string => fields.map((_, index) => `c${index}`).join(', ');
export const matching = (fields: Field[]): string =>
  fields.map((field, index) => `record.${columnOf(field)} = given.c${index}`).join(' AND ');
const columnsFrom = (rows: Values[], positions: number[]): string[] =>
  positions.map((position) => arrayLiteral(rows.map((values) => values[position])));

/** SQL that makes rows named `given` of the parameters from `tuplesAsParameters`, each with its `place` from 1. */
export const givenTuples = (fields: Field[]): string =>
  `unnest(${arraysOf(fields)}) WITH ORDINALITY given(${namesOf(fields)}, place)`;

export const tuplesAsParameters = (fields: Field[], tuples: Values[]): string[] =>
  columnsFrom(tuples, [...fields.keys()]);

/** For each tuple of values, the `columns` of the record that has them in the fields `by`: its key or a unique field. */
export async function selectEach<Row extends object>(
  sql: Sql,
  dataset: Pick<Definition, 'name'>,
  by: Field[],
  tuples: Values[],
  columns: string,
): Promise<(Row | undefined)[]> {
  const records = new Array<Row | undefined>(tuples.length);
  if (tuples.length === 0) return records;
  // The LIMIT keeps the planner to the index, even where a growing table has no statistics yet.
  const found = await sql.query<Row & { place: number }>(
    `SELECT given.place::integer, found.* FROM ${givenTuples(by)},
     LATERAL (SELECT ${columns} FROM ${tableOf(dataset)} record WHERE ${matching(by)} LIMIT 1) found`,
    tuplesAsParameters(by, tuples),
  );
  for (const row of found) records[row.place - 1] = row;
  return records;
}

type StampedRow = Stamp & { values: Values };

const stampedSql = ({ fields }: Definition): string =>
  `${valuesSql(fields)} AS values, updated_by AS by, to_json(updated_at) AS at, _updated_in AS task`;

const stampedOf = ({ values, by, at, task }: StampedRow): StampedValues => ({ values, stamp: { by, at, task } });

export async function lookUp(
  sql: Sql,
  dataset: Definition,
  by: Field[],
  tuples: Values[],
): Promise<(StampedValues | undefined)[]> {
  const rows = await selectEach<StampedRow>(sql, dataset, by, tuples, stampedSql(dataset));
  return rows.map((row) => row && stampedOf(row));
}

export async function lookUpWhole(
  sql: Sql,
  dataset: Definition,
  keys: Value[][],
): Promise<((WholeRecord & { creatorId: string | null }) | undefined)[]> {
  const rows = await selectEach<StampedRow & { created: Stamp; creator: string | null }>(
    sql,
    dataset,
    dataset.key,
    keys,
    `${stampedSql(dataset)}, ${CREATOR_SQL} AS creator,
     json_build_object('by', created_by, 'at', created_at, 'task', _created_in) AS created`,
  );
  return rows.map((row) => row && { ...stampedOf(row), created: row.created, creatorId: row.creator });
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

/** Deletes the records with these keys, and notes who did, and in which task. */
export async function removeRecords(
  sql: Sql,
  dataset: Definition,
  keys: Value[][],
  { by, task }: Omit<Stamp, 'at'>,
): Promise<void> {
  if (keys.length === 0) return;
  const { key } = dataset;
  await sql.query(
    `WITH gone AS (
       DELETE FROM ${tableOf(dataset)} record USING ${givenTuples(key)} WHERE ${matching(key)}
       RETURNING ${valueArraySql(key)} AS key
     )
     INSERT INTO deleted_records (dataset, key, deleted_by, task_id)
     SELECT $${key.length + 1}, key, $${key.length + 2}, $${key.length + 3}::uuid FROM gone`,
    [...tuplesAsParameters(key, keys), dataset.name, by, task],
  );
}

/** Puts deleted records back as they were, with their audit fields. */
export async function reinstateRecords(sql: Sql, dataset: Definition, records: WholeRecord[]): Promise<void> {
  if (records.length === 0) return;
  const { fields } = dataset;
  const stamps = (['created', 'stamp'] as const).flatMap((which) =>
    (['by', 'at', 'task'] as const).map((part) => records.map((record) => record[which][part])),
  );
  const stampArrays = stamps.map((_, at) => `$${fields.length + at + 1}::${['text', 'timestamptz', 'uuid'][at % 3]}[]`);
  const rows = records.map(({ values }) => values);
  await sql.query(
    `INSERT INTO ${tableOf(dataset)}
       (${columnsOf(fields)}, created_by, created_at, _created_in, updated_by, updated_at, _updated_in)
     SELECT * FROM unnest(${arraysOf(fields)}, ${stampArrays.join(', ')})`,
    [...tuplesAsParameters(fields, rows), ...stamps],
  );
}
