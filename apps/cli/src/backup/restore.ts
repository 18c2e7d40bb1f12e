import type { Readable } from 'node:stream';
import { escapeIdentifier } from 'pg';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import type { Sql, TableSchema } from '#contract';
import { createRecordTable } from '#datasets';
import { connectionConfig } from '#platform/database/connection';
import { migrate, openDataSource, sqlOn } from '#platform/database/database';
import { MIGRATIONS } from '#platform/database/migrations/index';
import type { FileStore } from '#platform/files/file-store';
import type { Settings } from '#platform/settings';
import { CommandError } from '../exit.js';
import type { Archive } from './archive.js';
import { fileEntry, type Manifest, tableEntry } from './format.js';
import { appliedMigrations, columnsOf, KEPT, recordTables } from './tables.js';

const BATCH_CHARACTERS = 2_000_000;
const OWN_DATASETS = `datasets WHERE updated_by <> 'sheetmill'`;

/** One transaction builds the backup's schema and fills it, so a restore that fails leaves the database as it was. */
export async function restoreBackup(archive: Archive, settings: Settings, store: FileStore): Promise<void> {
  const { migrations, tables, files } = archive.manifest;
  const itsMigrations = MIGRATIONS.filter(({ name }) => migrations.includes(name));
  const source = await openDataSource(connectionConfig(settings), itsMigrations);

  try {
    await source.transaction(async (manager) => {
      const runner = manager.queryRunner as QueryRunner;
      const sql = sqlOn(runner);
      await clearUnusedSchema(sql, runner);
      await new MigrationExecutor(source, runner).executePendingMigrations();
      for (const table of tables) {
        await loadTable(sql, archive, table);
        if (table.name === 'datasets') await createRecordTables(sql);
      }
      for (const { key } of files) await store.put(key, await archive.read(fileEntry(key)));
    });
  } finally {
    await source.destroy();
  }
  await migrate(settings);
}

/** A Sheetmill that was started but never used has only its tables and the datasets that ship. */
async function clearUnusedSchema(sql: Sql, runner: QueryRunner): Promise<void> {
  const applied = await appliedMigrations(sql);
  if (applied.length === 0) return;
  const records = (await recordTables(sql)).map(escapeIdentifier);
  const selections = [...KEPT.filter((table) => table !== 'datasets'), ...records, OWN_DATASETS];
  const [{ used }] = await sql.query<{ used: boolean }>(
    `SELECT ${selections.map((selection) => `EXISTS (SELECT FROM ${selection})`).join(' OR ')} AS used`,
  );
  if (used) {
    throw new CommandError(
      'This database already holds data, which a restore never overwrites: set SHEETMILL_DATA to a new folder, or DATABASE_URL to an empty database.',
    );
  }
  for (const table of records) await sql.query(`DROP TABLE ${table}`);
  for (const Migration of MIGRATIONS.filter(({ name }) => applied.includes(name)).reverse()) {
    await new Migration().down(runner);
  }
  await sql.query('DELETE FROM migrations');
}

async function createRecordTables(sql: Sql): Promise<void> {
  const datasets = await sql.query<{ name: string; schema: TableSchema }>('SELECT name, schema FROM datasets');
  for (const { name, schema } of datasets) await createRecordTable(sql, name, schema);
}

async function loadTable(sql: Sql, archive: Archive, { name, columns }: Manifest['tables'][0]): Promise<void> {
  const types = new Map((await columnsOf(sql, name)).map((column) => [column.name, column.type]));
  const values = columns.map((column, at) => `(line->>${at})::${types.get(column) ?? 'text'}`);
  const insert = `INSERT INTO ${escapeIdentifier(name)} (${columns.map(escapeIdentifier).join(', ')})
                  SELECT ${values.join(', ')} FROM jsonb_array_elements($1::jsonb) AS line`;

  for await (const lines of wholeLines(await archive.read(tableEntry(name)))) {
    await sql.query(insert, [`[${lines.replaceAll('\n', ',')}]`]);
  }
  await sql.query(`ANALYZE ${escapeIdentifier(name)}`);
}

/** Batches of lines, each without its last line break. Not `readline`, which also breaks at U+2028 in a cell. */
async function* wholeLines(content: Readable): AsyncGenerator<string> {
  let pending = '';
  for await (const chunk of content.setEncoding('utf8')) {
    pending += chunk as string;
    const end = pending.length < BATCH_CHARACTERS ? -1 : pending.lastIndexOf('\n');
    if (end < 0) continue;
    yield pending.slice(0, end);
    pending = pending.slice(end + 1);
  }
  if (pending) yield pending.trimEnd();
}
