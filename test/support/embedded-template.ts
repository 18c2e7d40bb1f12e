import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build, CACHE, removeFolder, ROOT } from './project.js';
import { succeeds } from './wait.js';

/** An embedded database as a first start leaves it, before any migration. It is made once for each PGlite version. */
export async function embeddedTemplate(): Promise<string> {
  const manifest = await readFile(join(ROOT, 'node_modules/@electric-sql/pglite/package.json'), 'utf8');
  const template = join(CACHE, `database-${(JSON.parse(manifest) as { version: string }).version}`);
  if (existsSync(template)) return template;

  await build('server');
  await mkdir(CACHE, { recursive: true });
  const own = `${template}-${process.pid}`;
  await once(new Worker(join(ROOT, 'dist/programs/create-database.js'), { workerData: own, execArgv: [] }), 'exit');
  // Another test process may have been quicker.
  if (!(await succeeds(rename(own, template)))) removeFolder(own);
  return template;
}

/** Spares a data folder the seconds that creating its database takes. */
export async function seedDataFolder(dataFolder: string): Promise<void> {
  const database = join(dataFolder, 'database');
  if (!existsSync(database)) await cp(await embeddedTemplate(), database, { recursive: true });
}
