import { mkdir, mkdtemp, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { StartupError } from '#platform/settings';

export const databaseFolder = (dataFolder: string): string => join(dataFolder, 'database');

/** Makes the folder, and proves that it can be written: on Windows its permissions do not tell. */
export async function prepareDataFolder(dataFolder: string): Promise<void> {
  try {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 });
    await rmdir(await mkdtemp(join(dataFolder, 'probe-')));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new StartupError(
      `Cannot write to the data folder ${dataFolder} (${code}): make it writable, or set SHEETMILL_DATA to another folder.`,
    );
  }
}
