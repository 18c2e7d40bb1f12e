import ExcelJS from 'exceljs';
import pg from 'pg';
import { DataSource, EntitySchema } from 'typeorm';
import { type Definition, recordTableName } from '#datasets';
import { Fault } from '../../libs/datasets/src/values/fault.js';
import { type Entry, ValueReader } from '../../libs/datasets/src/values/value-reader.js';

type Values = Record<string, unknown>;

const UPSERT_ROWS = 500;
const UNNEST_ROWS = 2000;

/** The usual way, ready to run: exceljs streaming, Sheetmill's own validation, and TypeORM upserts of 500. */
export async function usualImporter(url: string, { name, fields, key }: Definition) {
  const names = [...fields.map((field) => field.name), 'created_by', 'updated_by'];
  const columns = names.map((column) => [column, { type: 'text', primary: column === key[0].name }] as const);
  const entity = new EntitySchema<Values>({ name: recordTableName(name), columns: Object.fromEntries(columns) });
  const source = await new DataSource({ type: 'postgres', url, entities: [entity] }).initialize();
  const upsert = (rows: Values[]): Promise<unknown> => source.getRepository(entity).upsert(rows, [key[0].name]);

  return async (path: string): Promise<void> => {
    const readers = fields.map((field) => new ValueReader(field));
    const seen = new Set<unknown>();
    const batch: Values[] = [];
    for await (const sheet of new ExcelJS.stream.xlsx.WorkbookReader(path, {})) {
      for await (const row of sheet) {
        if (row.number === 1) continue;
        const record: Values = { created_by: 'baseline', updated_by: 'baseline' };
        const isValid = readers.every((reader, at) => {
          const value = (record[reader.field.name] = reader.read((row.getCell(at + 1).value ?? '') as Entry));
          return value === null ? !reader.field.constraints.required : !(value instanceof Fault);
        });
        if (!isValid || seen.has(record[key[0].name])) continue;
        seen.add(record[key[0].name]);
        if (batch.push(record) === UPSERT_ROWS) await upsert(batch.splice(0));
      }
    }
    if (batch.length > 0) await upsert(batch);
    await source.destroy();
  };
}

/** The floor: rows that are in memory already go into the same table, with nothing read, checked or noted. */
export async function insertBare(url: string, { name, fields }: Definition, rows: string[][]): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  const sql = `INSERT INTO ${recordTableName(name)} (${fields.map((field) => field.name).join(', ')})
               SELECT * FROM unnest(${fields.map((_, at) => `$${at + 1}::text[]`).join(', ')})`;
  for (let start = 0; start < rows.length; start += UNNEST_ROWS) {
    const batch = rows.slice(start, start + UNNEST_ROWS);
    await client.query(
      sql,
      fields.map((_, at) => batch.map((row) => row[at] || null)),
    );
  }
  await client.end();
}
