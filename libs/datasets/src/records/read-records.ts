import { setImmediate as nextTurn } from 'node:timers/promises';
import { offsetOf, type Page, type RecordQuery, type Sql } from '#contract';
import type { Definition, Field } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { EVERY_RECORD, type Search, searchFor } from './search.js';
import { columnsOf, parametersOf, tableOf, valueArraySql, valuesSql } from './table.js';

/** In the order of the dataset's fields. */
export type Values = (Value | null)[];

export interface StoredRecord {
  values: Values;
  created_by: string;
  created_at: Date;
  updated_by: string;
  updated_at: Date;
}

export interface OwnedRecord extends StoredRecord {
  /** Who added it, by an import or by hand. */
  creator_id: string | null;
}

const BATCH_RECORDS = 2000;

const recordSql = ({ fields }: Definition): string =>
  `${valuesSql(fields)} AS values, created_by, created_at, updated_by, updated_at`;

export const CREATOR_SQL = `coalesce(
  (SELECT owner_id FROM tasks WHERE tasks.id = record._created_in),
  (SELECT editor_id FROM record_edits WHERE record_edits.id = record._created_in))`;

export const keyOf = ({ fields, key }: Definition, values: Values): Value[] =>
  key.map((field) => values[fields.indexOf(field)] as Value);

/** Several values as one text, for a set or a map. */
export const idOf = (parts: Values): string => (parts.length === 1 ? (parts[0] ?? '') : parts.join('\0'));

/** Values that were listed under these field names, in the order that the dataset has now. */
export const inPresentOrder = ({ fields }: Definition, names: string[], values: Values): Values =>
  fields.map(({ name }) => values[names.indexOf(name)] ?? null);

/** By the clock that stamps the records. */
export const databaseNow = async (sql: Sql): Promise<Date> =>
  (await sql.query<{ now: Date }>('SELECT clock_timestamp() AS now'))[0].now;

export async function countRecords(sql: Sql, dataset: Definition, { where, params }: Search): Promise<number> {
  const [{ total }] = await sql.query<{ total: number }>(
    `SELECT count(*)::integer AS total FROM ${tableOf(dataset)} record WHERE ${where}`,
    params,
  );
  return total;
}

export async function pageOfRecords(sql: Sql, dataset: Definition, query: RecordQuery): Promise<Page<OwnedRecord>> {
  const search = await searchFor(sql, dataset, query.q);
  const { where, params } = search;
  const { page, page_size } = query;
  const total = await countRecords(sql, dataset, search);
  if (offsetOf(query) >= total) return { items: [], total, page, page_size };
  const inKeyOrder = `ORDER BY ${columnsOf(dataset.key, 'record')}`;
  const items = await sql.query<OwnedRecord>(
    `SELECT ${recordSql(dataset)}, ${CREATOR_SQL} AS creator_id
     FROM (
       SELECT * FROM ${tableOf(dataset)} record WHERE ${where} ${inKeyOrder}
       LIMIT $${params.length + 1} OFFSET $${params.length + 2}
     ) record ${inKeyOrder}`,
    [...params, page_size, offsetOf(query)],
  );
  return { items, total, page, page_size };
}

export async function findRecord(sql: Sql, dataset: Definition, key: Value[]): Promise<OwnedRecord | undefined> {
  const found = await sql.query<OwnedRecord>(
    `SELECT ${recordSql(dataset)}, ${CREATOR_SQL} AS creator_id FROM ${tableOf(dataset)} record
     WHERE (${columnsOf(dataset.key)}) = (${parametersOf(dataset.key)})`,
    key,
  );
  return found.at(0);
}

/** The first values that the records have in these fields, in their order, and after some values if those are given. */
export async function readDistinct(
  sql: Sql,
  dataset: Pick<Definition, 'name'>,
  unique: Field[],
  most: number,
  after: Value[] = [],
): Promise<Value[][]> {
  const columns = columnsOf(unique, 'record');
  const [{ found }] = await sql.query<{ found: Value[][] | null }>(
    `SELECT json_agg(${valueArraySql(unique)}) AS found FROM (
       SELECT ${columns} FROM ${tableOf(dataset)} record
       WHERE (${columns}) ${after.length > 0 ? `> (${parametersOf(unique)})` : 'IS NOT NULL'}
       ORDER BY ${columns} LIMIT ${most}
     ) record`,
    after,
  );
  return found ?? [];
}

/** In the array of the values, since `pg` took a quarter of an export to parse them as columns. */
const STAMPS_SQL = ['created', 'updated'].flatMap((what) => [`${what}_by`, `date_part('epoch', ${what}_at)::text`]);

function recordOf(values: Values): StoredRecord {
  const [created_by, created, updated_by, updated] = values.splice(-STAMPS_SQL.length) as string[];
  return {
    values,
    created_by,
    created_at: new Date(+created * 1000),
    updated_by,
    updated_at: new Date(+updated * 1000),
  };
}

/** Every record that a search finds, in key order and in batches. The database finds the next while the caller works. */
export async function* readRecords(
  sql: Sql,
  dataset: Definition,
  { where, params }: Search = EVERY_RECORD,
): AsyncGenerator<StoredRecord[]> {
  const key = columnsOf(dataset.key, 'record');
  const afterLast = `AND (${key}) > (${parametersOf(dataset.key, params.length + 1)})`;
  const batchAfter = async (last: Value[]): Promise<StoredRecord[]> => {
    const rows = await sql.query<{ texts: Values }>(
      `SELECT ${valuesSql(dataset.fields, STAMPS_SQL)} AS texts FROM ${tableOf(dataset)} record
       WHERE ${where} ${last.length > 0 ? afterLast : ''} ORDER BY ${key} LIMIT ${BATCH_RECORDS}`,
      [...params, ...last],
    );
    return rows.map(({ texts }) => recordOf(texts));
  };

  let records = await batchAfter([]);
  while (records.length === BATCH_RECORDS) {
    const next = batchAfter(keyOf(dataset, records[records.length - 1].values));
    const settled = next.catch(() => undefined);
    try {
      await nextTurn(); // The query has to leave before the caller takes the thread.
      yield records;
    } finally {
      await settled;
    }
    records = await next;
  }
  if (records.length > 0) yield records;
}
