import { counted } from '#contract';
import { Installation } from '#platform/files/installation';
import { openFileStore } from '#platform/files/open-file-store';
import { readSettings, StartupError } from '#platform/settings';
import { Archive } from '../backup/archive.js';
import type { Manifest } from '../backup/format.js';
import { listKeys } from '../backup/lost-time.js';
import { restoreBackup } from '../backup/restore.js';
import { writeBackup } from '../backup/write.js';
import { prepareDataFolder } from '../data-folder.js';
import { withDatabase } from '../database/reach.js';
import { EXIT } from '../exit.js';
import { tryLock } from '../folder-lock.js';
import { print, remark } from '../terminal/output.js';

function contentsOf({ tables, files }: Manifest): string {
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return `${counted(rows, 'row')} and ${counted(files.length, 'file')}`;
}

const timestamp = (): string => new Date().toISOString().replace(/:|\.\d+/g, '');

export async function backup(path = `sheetmill-${timestamp()}.zip`): Promise<void> {
  // An orderly exit removes the partial file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(EXIT.cancelled));
  const settings = readSettings();
  const store = await openFileStore(settings);
  const written = await withDatabase(settings, { mayCreate: false }, (sql) => writeBackup(sql, settings, store, path));
  print(`Backed up ${contentsOf(written)} to ${path}`);
  if (written.missing.length === 0) return;
  remark(
    `Warning: ${counted(written.missing.length, 'file')} that tasks own could not be found. Unless they expired just now, set SHEETMILL_DATA and SHEETMILL_S3_URL as Sheetmill itself has them.`,
  );
  process.exitCode = EXIT.partlyDone;
}

export async function restore(path: string, { keepLinks = false } = {}): Promise<void> {
  const settings = readSettings();
  const archive = await Archive.open(path);
  await prepareDataFolder(settings.dataFolder);
  const lock = await tryLock(settings.dataFolder, 'app');
  if (!lock) throw new StartupError(`Sheetmill is running on ${settings.dataFolder}: stop it, then restore.`);

  const store = await openFileStore(settings);
  await withDatabase(settings, { mayCreate: true }, async (sql) => {
    const notes = await restoreBackup(archive, settings, store, keepLinks);
    print(`Restored ${contentsOf(archive.manifest)}, as of ${archive.manifest.created_at}`);
    for (const line of [...notes, ...(await listKeys(sql))]) print(line);

    const installation = new Installation(sql, store);
    await installation.releaseIfUnused();
    const conflict = await installation.conflict();
    if (conflict) remark(`Warning: Sheetmill will not start yet. ${conflict}`);
  });
  archive.close();
  lock.release();
}
