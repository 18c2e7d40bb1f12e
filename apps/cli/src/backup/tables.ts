import type { Sql } from '#contract';
import { recordTableName } from '#datasets';

/** Each after the tables that it depends on. A test fails for a table that is neither here nor in `LEFT_OUT`. */
export const KEPT = [
  'installation',
  'tasks',
  'task_events',
  'task_items',
  'task_files',
  'recipients',
  'links',
  'recipes',
  'accounts',
  'credentials',
  'access_rules',
  'deleted_records',
  'record_edits',
  'webhooks',
  'outbox',
  'datasets',
];

/** What belongs to running processes, and what the manifest holds. */
export const LEFT_OUT = ['workers', 'setup_links', 'sign_in_attempts', 'outbox_turns', 'migrations'];

/** Values are written and read back in the same spelling. */
export const ONE_SPELLING = `SET LOCAL datestyle = 'ISO'; SET LOCAL timezone = 'UTC'; SET LOCAL extra_float_digits = 1`;

export interface Column {
  name: string;
  type: string;
}

/** The columns that take a value. None if there is no such table. */
export function columnsOf(sql: Sql, table: string): Promise<Column[]> {
  return sql.query(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = to_regclass(quote_ident($1)) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     ORDER BY attnum`,
    [table],
  );
}

export async function recordTables(sql: Sql): Promise<string[]> {
  const datasets = await sql.query<{ name: string }>('SELECT name FROM datasets ORDER BY name');
  return datasets.map(({ name }) => recordTableName(name));
}

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  if ((await columnsOf(sql, 'migrations')).length === 0) return [];
  return (await sql.query<{ name: string }>('SELECT name FROM migrations ORDER BY id')).map(({ name }) => name);
}
