/** Creates an empty database in the folder `workerData`. It runs as a thread, whose end frees the 500 MB it takes. */
import { open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';

const folder = workerData as string;
// The folder gets its name only when it is whole, so a first start may be killed at any moment.
const draft = `${folder}.new`;

await rm(draft, { recursive: true, force: true });
await (await PGlite.create(draft)).close();
for (const entry of await readdir(draft, { recursive: true, withFileTypes: true })) {
  if (!entry.isFile()) continue;
  const file = await open(join(entry.parentPath, entry.name), 'r+');
  await file.datasync();
  await file.close();
}
await rename(draft, folder);
