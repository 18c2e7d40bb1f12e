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
import { fileEntry } from './format.js';
import { loadTable } from './load-table.js';
import { endOldSessions, renewDeadlines, stopSends } from './lost-time.js';
import { endRevokedLinks, findWitness } from './revoked-links.js';
import { appliedMigrations, columnsOf, KEPT, ONE_SPELLING, recordTables } from './tables.js';

const OWN_DATASETS = `datasets WHERE updated_by <> 'sheetmill'`;

/**
 * One transaction builds the backup's schema and fills it, so a restore that fails leaves the database as it was.
 * Gives sentences on what is not as it was.
 */
export async function restoreBackup(
  archive: Archive,
  settings: Settings,
  store: FileStore,
  keepsLinks: boolean,
): Promise<string[]> {
  const { migrations, tables, files, created_at } = archive.manifest;
  const itsMigrations = MIGRATIONS.filter(({ name }) => migrations.includes(name));
  const source = await openDataSource(connectionConfig(settings), itsMigrations);
  const transaction = (work: (sql: Sql, runner: QueryRunner) => Promise<void>): Promise<void> =>
    source.transaction(({ queryRunner }) => work(sqlOn(queryRunner as QueryRunner), queryRunner as QueryRunner));
  const notes: string[] = [];

  try {
    await transaction(requireUnused);
    // Outside the transaction, which a server may end for standing idle.
    for (const { key } of files) await store.put(key, await archive.read(fileEntry(key)));
    const hasLinks = tables.some(({ name, rows }) => name === 'links' && rows > 0);
    const witness = hasLinks ? await findWitness(archive.manifest, settings) : undefined;
    await transaction(async (sql, runner) => {
      await sql.query(`${ONE_SPELLING}; SET LOCAL statement_timeout = 0`);
      await clearUnusedSchema(sql, runner);
      await new MigrationExecutor(source, runner).executePendingMigrations();
      for (const table of tables) {
        notes.push(...(await loadTable(sql, archive, table)));
        if (table.name === 'datasets') await createRecordTables(sql);
      }
      if (hasLinks) notes.push(...(await endRevokedLinks(sql, witness, keepsLinks)));
      notes.push(...(await stopSends(sql, settings)));
      notes.push(...(await renewDeadlines(sql, settings)), ...(await endOldSessions(sql, created_at)));
    });
  } finally {
    await source.destroy();
  }
  await migrate(settings);
  return notes;
}

/** A Sheetmill that was started but never used has only its tables, its id and the datasets that ship. */
async function requireUnused(sql: Sql): Promise<void> {
  if ((await appliedMigrations(sql)).length === 0) return;
  for (const table of [...KEPT.filter((name) => name !== 'installation'), ...(await recordTables(sql))]) {
    if ((await columnsOf(sql, table)).length === 0) continue;
    const rows = await sql.query(
      `SELECT FROM ${table === 'datasets' ? OWN_DATASETS : escapeIdentifier(table)} LIMIT 1`,
    );
    if (rows.length === 0) continue;
    throw new CommandError(
      'This database already holds data, which a restore never overwrites: set SHEETMILL_DATA to a new folder, or DATABASE_URL to an empty database.',
    );
  }
}

async function clearUnusedSchema(sql: Sql, runner: QueryRunner): Promise<void> {
  const applied = await appliedMigrations(sql);
  if (applied.length === 0) return;
  await requireUnused(sql);
  for (const table of await recordTables(sql)) await sql.query(`DROP TABLE ${escapeIdentifier(table)}`);
  for (const Migration of MIGRATIONS.filter(({ name }) => applied.includes(name)).reverse()) {
    await new Migration().down(runner);
  }
  await sql.query('DELETE FROM migrations');
}

async function createRecordTables(sql: Sql): Promise<void> {
  const datasets = await sql.query<{ name: string; schema: TableSchema }>('SELECT name, schema FROM datasets');
  for (const { name, schema } of datasets) await createRecordTable(sql, name, schema);
}
