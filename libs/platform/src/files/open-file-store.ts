import { join } from 'node:path';
import type { Settings } from '../settings.js';
import type { FileStore } from './file-store.js';
import { FolderFileStore } from './folder-file-store.js';

export async function openFileStore({ s3, dataFolder }: Pick<Settings, 's3' | 'dataFolder'>): Promise<FileStore> {
  if (!s3) return new FolderFileStore(join(dataFolder, 'files'));
  // The AWS SDK is slow to load, and most offices never need it.
  const { S3FileStore } = await import('./s3-file-store.js');
  const store = new S3FileStore(s3);
  await store.check();
  return store;
}
