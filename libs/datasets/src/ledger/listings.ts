/** The lists of a review, and of the records that a file lacks. They are stored in runs, and read by the page. */
import {
  type Language,
  type ListedRecord,
  type ListName,
  offsetOf,
  type Page,
  type PageQuery,
  render,
  type Sql,
} from '#contract';
import { nameOf, presentValue } from '../records/present.js';
import { idOf, keyOf, inPresentOrder } from '../records/read-records.js';
import { columnsOf, parametersOf, tableOf, valuesSql } from '../records/table.js';
import { lookUp } from '../records/write-records.js';
import type { Definition } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { type Listed, type ListedRun, note, recallAll } from './ledger.js';

/** Whose list is read. A deletion that it has not made when it ends is not made at all. */
export interface Lister {
  id: string;
  hasEnded: boolean;
}

export const runOf = ({ fields }: Definition, records: Listed[]): ListedRun => ({
  count: records.length,
  fields: fields.map(({ name }) => name),
  records,
});

/** Stores a run after the first `before` records of a list. */
export async function noteRun(sql: Sql, taskId: string, list: ListName, before: number, run: ListedRun): Promise<void> {
  if (run.count > 0) await note(sql, taskId, `listed:${list}`, run, before + 1);
}

async function keysIn(
  sql: Sql,
  dataset: Definition,
  run: Exclude<ListedRun, { records: Listed[] }>,
): Promise<Value[][]> {
  if ('keys' in run) return run.keys;
  const { key } = dataset;
  const columns = columnsOf(key, 'record');
  const stored = await sql.query<{ key: Value[] }>(
    `SELECT ${valuesSql(key)} AS key FROM ${tableOf(dataset)} record
     WHERE created_at <= $1 AND (${columns}) >= (${parametersOf(key, 2)}) AND (${columns}) <= (${parametersOf(key, 2 + key.length)})
     ORDER BY ${columns}`,
    [run.at, ...run.between.flat()],
  );
  const inFile = new Set(run.except.map(idOf));
  return stored.map((record) => record.key).filter((one) => !inFile.has(idOf(one)));
}

/** Some of a run's records, in the dataset's present order of fields. One that is listed by its key is shown as it is now. */
async function recordsIn(sql: Sql, dataset: Definition, run: ListedRun, from = 0, to = run.count): Promise<Listed[]> {
  if ('records' in run) {
    return run.records
      .slice(from, to)
      .map((one) => ({ ...one, values: inPresentOrder(dataset, run.fields, one.values) }));
  }
  const keys = (await keysIn(sql, dataset, run)).slice(from, to);
  const stored = await lookUp(sql, dataset, dataset.key, keys);
  const names = dataset.key.map(({ name }) => name);
  return keys.map((key, at) => ({ values: stored[at]?.values ?? inPresentOrder(dataset, names, key) }));
}

export async function* readListing(
  sql: Sql,
  id: string,
  dataset: Definition,
  list: ListName,
): AsyncGenerator<Listed[]> {
  for await (const { item } of recallAll(sql, id, `listed:${list}`, 1)) yield await recordsIn(sql, dataset, item);
}

export async function lengthOfListing(sql: Sql, taskId: string, list: ListName): Promise<number> {
  const last = await sql.query<{ total: number }>(
    `SELECT position - 1 + (item ->> 'count')::integer AS total FROM task_items
     WHERE task_id = $1 AND list = $2 ORDER BY position DESC LIMIT 1`,
    [taskId, `listed:${list}`],
  );
  return last.at(0)?.total ?? 0;
}

export function fateOf(
  { isDeleted, updatedAt, errors }: Listed,
  { hasEnded }: Lister,
): NonNullable<ListedRecord['fate']> {
  if (isDeleted) return 'deleted';
  return updatedAt && !errors && !hasEnded ? 'to_delete' : 'kept';
}

export async function pageOfListing(
  sql: Sql,
  task: Lister,
  dataset: Definition,
  { list, page, page_size }: PageQuery & { list: ListName },
  language: Language,
): Promise<Page<ListedRecord>> {
  const from = offsetOf({ page, page_size });
  const total = await lengthOfListing(sql, task.id, list);
  if (from >= total) return { items: [], total, page, page_size };
  const ofList = 'FROM task_items WHERE task_id = $1 AND list = $2';
  const runs = await sql.query<{ before: number; item: ListedRun }>(
    `SELECT position - 1 AS before, item ${ofList}
     AND position BETWEEN (SELECT max(position) ${ofList} AND position <= $3) AND $4 ORDER BY position`,
    [task.id, `listed:${list}`, from + 1, from + page_size],
  );
  const records: Listed[] = [];
  for (const { before, item } of runs) {
    const to = Math.min(item.count, from + page_size - before);
    records.push(...(await recordsIn(sql, dataset, item, Math.max(0, from - before), to)));
  }

  const shown = list === 'failing' ? (_: unknown, typed: Value | null) => typed : presentValue;
  const items = records.map((record): ListedRecord => {
    const { row = null, values, old = {}, errors = [] } = record;
    const changed = dataset.fields.filter(({ name }) => Object.hasOwn(old, name));
    return {
      row,
      key: keyOf(dataset, values).map((part) => part ?? ''),
      name: nameOf(dataset, values),
      values: Object.fromEntries(dataset.fields.map((field, at) => [field.name, shown(field, values[at])])),
      old: Object.fromEntries(changed.map((field) => [field.name, presentValue(field, old[field.name])])),
      fate: list === 'missing' ? fateOf(record, task) : undefined,
      errors: errors.map(({ field, code, text }) => ({ field, code, message: render(text, language) })),
    };
  });
  return { items, total, page, page_size };
}
