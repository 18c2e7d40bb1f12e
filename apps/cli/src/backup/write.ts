import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import { escapeIdentifier } from 'pg';
import type { Sql } from '#contract';
import { type FileStore, MissingFileError } from '#platform/files/file-store';
import { type Settings, StartupError } from '#platform/settings';
import { writeWhole } from '../whole-file.js';
import { fileEntry, FORMAT, type Manifest, MANIFEST, tableEntry } from './format.js';
import { sourceOf } from './revoked-links.js';
import { appliedMigrations, type Column, columnsOf, KEPT, ONE_SPELLING, recordTables } from './tables.js';

/** A row may be one record, or the undo data of a whole batch, so the last fetch sizes the next. */
const FETCH = { firstRows: 10, mostRows: 2000, characters: 2_000_000 };

/** A policy that hides rows must fail the backup, not thin it. */
const SNAPSHOT = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${ONE_SPELLING}; SET LOCAL row_security = off`;

/** Workbook passwords have a column and keys of their own, and so stay out. */
const OWNED_FILES = `
  SELECT DISTINCT key FROM tasks, unnest(ARRAY[input_key, result_key]) AS key
  WHERE NOT expired AND key IS NOT NULL`;
const EXTRA_FILES = 'SELECT key FROM task_files JOIN tasks ON id = task_id WHERE NOT expired';

export interface Written extends Manifest {
  /** Files that a task owned, and that the store no longer had. */
  missing: string[];
}

/** The rows are those of one moment. A stored file never changes, so the files can follow at leisure. */
export async function writeBackup(sql: Sql, settings: Settings, store: FileStore, path: string): Promise<Written> {
  const zip = new ZipArchive({ zlib: { level: 1 } });
  const filling = fill(zip, sql, settings, store);
  filling.catch((error: Error) => zip.destroy(error));
  await writeWhole(
    path,
    zip.on('error', () => {}),
    0o600,
  );
  return filling;
}

async function fill(zip: ZipArchive, sql: Sql, settings: Settings, store: FileStore): Promise<Written> {
  await sql.query(SNAPSHOT);
  const migrations = await appliedMigrations(sql);
  if (migrations.length === 0) throw new StartupError('This database holds no Sheetmill data: check DATABASE_URL.');
  const [created_at, source] = [new Date().toISOString(), await sourceOf(sql, settings)];
  const manifest: Manifest = { ...FORMAT, created_at, source, migrations, tables: [], files: [] };
  for (const table of [...KEPT, ...(await recordTables(sql))]) {
    const columns = await columnsOf(sql, table);
    // A backup does not migrate, so a database from before an upgrade may lack a table.
    if (columns.length > 0) manifest.tables.push(await addTable(zip, sql, table, columns));
  }
  const hasExtraFiles = manifest.tables.some(({ name }) => name === 'task_files');
  const owned = await sql.query<{ key: string }>(
    `${OWNED_FILES} ${hasExtraFiles ? `UNION ${EXTRA_FILES}` : ''} ORDER BY key`,
  );
  await sql.query('COMMIT');

  const missing: string[] = [];
  for (const { key } of owned) {
    try {
      manifest.files.push({ key, sha256: await add(zip, fileEntry(key), await store.get(key)) });
    } catch (error) {
      if (!(error instanceof MissingFileError)) throw error;
      missing.push(key);
    }
  }
  await zip.append(JSON.stringify(manifest, null, 2), { name: MANIFEST }).finalize();
  return { ...manifest, missing };
}

async function addTable(zip: ZipArchive, sql: Sql, name: string, columns: Column[]): Promise<Manifest['tables'][0]> {
  let rows = 0;
  async function* lines(): AsyncGenerator<string> {
    const values = columns.map((column) => `${escapeIdentifier(column.name)}::text`).join(', ');
    await sql.query(
      `DECLARE dump NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${escapeIdentifier(name)}`,
    );
    for (let count = FETCH.firstRows; ;) {
      const batch = await sql.query<{ line: string }>(`FETCH ${count} FROM dump`);
      if (batch.length === 0) break;
      const text = batch.map(({ line }) => `${line}\n`).join('');
      rows += batch.length;
      count = Math.min(FETCH.mostRows, Math.ceil((count * FETCH.characters) / text.length));
      yield text;
    }
    await sql.query('CLOSE dump');
  }
  const sha256 = await add(zip, tableEntry(name), lines());
  return { name, columns: columns.map(({ name }) => name), types: columns.map(({ type }) => type), rows, sha256 };
}

/** Adds one entry, and gives its digest. */
async function add(zip: ZipArchive, name: string, content: AsyncIterable<string | Buffer>): Promise<string> {
  const digest = createHash('sha256');
  const entry = new PassThrough().on('error', () => {});
  async function* digested(): AsyncGenerator<string | Buffer> {
    for await (const chunk of content) {
      digest.update(chunk);
      yield chunk;
    }
  }
  // Most stored files are zips already.
  zip.append(entry, { name, store: name.startsWith(fileEntry('')) });
  await Promise.all([once(zip, 'entry'), pipeline(digested, entry)]);
  return digest.digest('hex');
}
