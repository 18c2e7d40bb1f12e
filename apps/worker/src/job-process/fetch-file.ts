import { join } from 'node:path';
import { JobError, text } from '#contract';
import { outlast } from '#platform/database/outage';
import { type FileStore, MissingFileError } from '#platform/files/file-store';

/** A local path for a stored file. One from a bucket is downloaded into the work folder. */
export async function fetchFile(
  files: FileStore,
  key: string,
  workFolder: string,
  signal: AbortSignal,
): Promise<string> {
  try {
    return await outlast(() => files.fetch(key, join(workFolder, key.replace('/', '-'))), signal);
  } catch (error) {
    throw error instanceof MissingFileError ? new JobError('unreadable_file', text('input_missing')) : error;
  }
}
