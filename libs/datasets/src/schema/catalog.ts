import { DATASET_NAME, JobError, type Sql, type TableSchema, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { createRecordTable } from '../records/table.js';
import entities from '../shipped/intermediary_entities.json' with { type: 'json' };
import persons from '../shipped/intermediary_persons.json' with { type: 'json' };
import { changeTable } from './change-table.js';
import { checkReferences, checkStoredReferences } from './check-references.js';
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

/** The datasets that refer to this one, which may include itself. */
export const listReferring = async (sql: Sql, name: string): Promise<Definition[]> =>
  (await select(sql, `WHERE schema ? 'foreignKeys' ORDER BY name`)).filter(({ references }) =>
    references.some(({ dataset }) => dataset === name),
  );

const targetsOf = ({ references }: Definition): string[] => references.map(({ dataset }) => dataset);

/**
 * Takes the dataset's lock until the transaction ends, and gives its definition as of then.
 * Whatever writes records or changes the schema does this first, so writers neither deadlock nor see stale values.
 * It also locks the datasets that it refers to, and `others`, so that no record is deleted just as it is referred to.
 */
export async function lockDataset(sql: Sql, name: string, others: string[] = []): Promise<Definition> {
  const locked = await select(
    sql,
    `WHERE name = ANY($2) OR name IN (
       SELECT foreign_key -> 'reference' ->> 'resource'
       FROM datasets, jsonb_array_elements(schema -> 'foreignKeys') foreign_key WHERE name = $1)
     ORDER BY name FOR NO KEY UPDATE`,
    [name, [name, ...others]],
  );
  const dataset = locked.find((one) => one.name === name)!;
  // It may have gained a reference while this waited.
  const isWhole = targetsOf(dataset).every((target) => [...others, ...locked.map((one) => one.name)].includes(target));
  return isWhole ? dataset : lockDataset(sql, name, targetsOf(dataset));
}

const othersThan = (sql: Sql, name: string): Promise<Definition[]> => select(sql, 'WHERE name <> $1', [name]);

/** False if the name is taken. Of two transactions that try at once, the second waits for the first. */
export async function createDataset(sql: Sql, dataset: Definition, actor: string): Promise<boolean> {
  const { name, schema } = dataset;
  const created = await sql.query(
    'INSERT INTO datasets (name, schema, updated_by) VALUES ($1, $2::jsonb, $3) ON CONFLICT DO NOTHING RETURNING name',
    [name, toJsonb(schema), actor],
  );
  if (created.length === 0) return false;
  await lockDataset(sql, name);
  checkReferences(dataset, await othersThan(sql, name));
  await createRecordTable(sql, name, schema);
  return true;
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
  const before = (await createDataset(sql, dataset, actor))
    ? undefined
    : await lockDataset(sql, dataset.name, targetsOf(dataset));
  check?.(before);
  if (!before) return;
  checkReferences(dataset, await othersThan(sql, dataset.name));
  await changeTable(sql, before, dataset);
  await checkStoredReferences(sql, before, dataset);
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
