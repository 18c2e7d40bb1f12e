import { DATASET_NAME, JobError, type Sql, type TableSchema, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { createRecordTable } from '../records/table.js';
import entities from '../shipped/intermediary_entities.json' with { type: 'json' };
import persons from '../shipped/intermediary_persons.json' with { type: 'json' };
import { changeTable } from './change-table.js';
import { checkSchema } from './check-schema.js';
import { define, type Definition } from './definition.js';

const SHIPPED = { intermediary_persons: persons, intermediary_entities: entities };

async function select(sql: Sql, rest: string, params?: unknown[]): Promise<Definition[]> {
  const rows = await sql.query<{ name: string; schema: TableSchema }>(
    `SELECT name, schema FROM datasets ${rest}`,
    params,
  );
  return rows.map(({ name, schema }) => define(name, schema));
}

export const listDatasets = (sql: Sql): Promise<Definition[]> => select(sql, 'ORDER BY name');

export const findDataset = async (sql: Sql, name: string): Promise<Definition | undefined> =>
  DATASET_NAME.test(name) ? (await select(sql, 'WHERE name = $1', [name])).at(0) : undefined;

export async function requireDataset(sql: Sql, name: string): Promise<Definition> {
  const dataset = await findDataset(sql, name);
  if (!dataset) throw new JobError('invalid_option', text('dataset_unknown', { dataset: name }));
  return dataset;
}

/**
 * Takes the dataset's lock until the transaction ends, and gives its definition as of then.
 * Whatever writes records or changes the schema does this first, so writers neither deadlock nor see stale values.
 */
export const lockDataset = async (sql: Sql, name: string): Promise<Definition> =>
  (await select(sql, 'WHERE name = $1 FOR NO KEY UPDATE', [name]))[0];

/** False if the name is taken. Of two transactions that try at once, the second waits for the first. */
export async function createDataset(sql: Sql, { name, schema }: Definition, actor: string): Promise<boolean> {
  const created = await sql.query(
    'INSERT INTO datasets (name, schema, updated_by) VALUES ($1, $2::jsonb, $3) ON CONFLICT DO NOTHING RETURNING name',
    [name, toJsonb(schema), actor],
  );
  if (created.length > 0) await createRecordTable(sql, name, schema);
  return created.length > 0;
}

/**
 * Creates or extends a dataset. Call it in a transaction, which a refusal rolls back. `check` may refuse too: it gets
 * the definition that is replaced, if any, while nobody else can change it.
 */
export async function saveDataset(
  sql: Sql,
  dataset: Definition,
  actor: string,
  check?: (before?: Definition) => void,
): Promise<void> {
  const before = (await createDataset(sql, dataset, actor)) ? undefined : await lockDataset(sql, dataset.name);
  check?.(before);
  if (!before) return;
  await changeTable(sql, before, dataset);
  await sql.query(
    'UPDATE datasets SET schema = $2::jsonb, updated_by = $3, updated_at = clock_timestamp() WHERE name = $1',
    [dataset.name, toJsonb(dataset.schema), actor],
  );
}

/** Leaves one that exists alone, since an admin may have extended it. Call it in a transaction. */
export async function installShippedDatasets(sql: Sql): Promise<void> {
  for (const [name, schema] of Object.entries(SHIPPED))
    await createDataset(sql, checkSchema(name, schema), 'sheetmill');
}
