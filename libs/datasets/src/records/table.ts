import { createHash } from 'node:crypto';
import type { FieldType, Sql, TableSchema } from '#contract';
import { define, type Definition, type Field } from '../schema/definition.js';

const SQL_TYPES: Record<FieldType, string> = {
  string: 'text',
  integer: 'bigint',
  number: 'numeric',
  boolean: 'boolean',
  date: 'date',
  datetime: 'timestamp',
};

const quote = (identifier: string): string => `"${identifier.replaceAll('"', '""')}"`;

export const recordTableName = (dataset: string): string => `records_${dataset}`;
export const tableOf = ({ name }: Pick<Definition, 'name'>): string => quote(recordTableName(name));
export const columnOf = ({ name }: Field): string => quote(name);
export const columnsOf = (fields: Field[], alias?: string): string =>
  fields.map((field) => (alias ? `${alias}.${columnOf(field)}` : columnOf(field))).join(', ');
export const typeOf = ({ type }: Field): string => SQL_TYPES[type];

/** Byte order is the quickest to index, and gives the same key order on every server. */
export const columnTypeOf = (field: Field): string => typeOf(field) + (field.type === 'string' ? ' COLLATE "C"' : '');

/** Index names share a namespace with tables and are cut at 63 bytes, so they are not made of users' names. */
export function constraintName({ name }: Definition, field?: Field): string {
  const digest = createHash('sha256').update(`${name}/${field?.name ?? ''}`);
  return `key_${digest.digest('hex').slice(0, 24)}`;
}

export const primaryKeyOf = (dataset: Definition): string =>
  `CONSTRAINT ${constraintName(dataset)} PRIMARY KEY (${columnsOf(dataset.key)})`;

export const uniqueOf = (dataset: Definition, field: Field): string =>
  `CONSTRAINT ${constraintName(dataset, field)} UNIQUE (${columnOf(field)})`;

/** SQL for a stored value in the spelling of a `Value`, whatever the server's settings. */
export function valueSql(field: Field): string {
  const column = `record.${columnOf(field)}`;
  if (field.type === 'number') return `trim_scale(${column})::text`;
  if (field.type === 'date') return `to_char(${column}::timestamp, 'YYYY-MM-DD')`;
  if (field.type === 'datetime') return `replace(to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.MS'), '.000', '')`;
  return `${column}::text`;
}

/** SQL for these fields of the row named `record`, as one array of `Value`s, followed by `more`. */
export const valueArraySql = (fields: Field[], more: string[] = []): string =>
  `ARRAY[${[...fields.map(valueSql), ...more].join(', ')}]`;

/** The same as JSON, which is quicker to read. */
export const valuesSql = (fields: Field[], more?: string[]): string => `to_json(${valueArraySql(fields, more)})`;

/** One parameter for each field, from `$first` on. */
export const parametersOf = (fields: Field[], first = 1): string =>
  fields.map((field, index) => `$${first + index}::${typeOf(field)}`).join(', ');

/** Makes a dataset's empty table. `_created_in` and `_updated_in` are the ids of the imports or edits that wrote a record. */
export async function createRecordTable(sql: Sql, name: string, schema: TableSchema): Promise<void> {
  const dataset = define(name, schema);
  const parts = [
    ...dataset.fields.map(
      (field) => `${columnOf(field)} ${columnTypeOf(field)}${field.constraints.required ? ' NOT NULL' : ''}`,
    ),
    'created_by text NOT NULL DEFAULT current_user',
    'created_at timestamptz NOT NULL DEFAULT now()',
    'updated_by text NOT NULL DEFAULT current_user',
    'updated_at timestamptz NOT NULL DEFAULT now()',
    '_created_in uuid',
    '_updated_in uuid',
    primaryKeyOf(dataset),
    ...dataset.fields.filter((field) => field.constraints.unique).map((field) => uniqueOf(dataset, field)),
  ];
  await sql.query(`CREATE TABLE ${tableOf(dataset)} (${parts.join(', ')})`);
  await sql.query(
    `CREATE TRIGGER forget_import BEFORE UPDATE ON ${tableOf(dataset)} FOR EACH ROW
     WHEN (OLD._updated_in = NEW._updated_in) EXECUTE FUNCTION forget_import()`,
  );
}
