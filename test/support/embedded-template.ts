import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build, cached, ROOT } from './project.js';

/** An embedded database as a first start leaves it, before any migration. It is made once for each PGlite version. */
export async function embeddedTemplate(): Promise<string> {
  const manifest = await readFile(join(ROOT, 'node_modules/@electric-sql/pglite/package.json'), 'utf8');
  return cached(`database-${(JSON.parse(manifest) as { version: string }).version}`, async (path) => {
    await build('server');
    await once(new Worker(join(ROOT, 'dist/programs/create-database.js'), { workerData: path, execArgv: [] }), 'exit');
  });
}

/** Spares a data folder the seconds that creating its database takes. */
export async function seedDataFolder(dataFolder: string): Promise<void> {
  const database = join(dataFolder, 'database');
  if (!existsSync(database)) cpSync(await embeddedTemplate(), database, { recursive: true });
}
