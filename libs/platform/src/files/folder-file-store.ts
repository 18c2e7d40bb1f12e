import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { access, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { type ByteRange, FileStore, MissingFileError, type StoredFile } from './file-store.js';
import { writeThrough } from './write-through.js';

const CHUNK_BYTES = 1 << 20;

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code;

function rethrowMissing(error: unknown): never {
  throw hasCode(error, 'ENOENT') ? new MissingFileError('The file is not in the store') : error;
}

async function flushToDisk(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export class FolderFileStore extends FileStore {
  constructor(readonly place: string) {
    super();
  }

  async put(key: string, content: Readable): Promise<void> {
    const partial = `${this.pathOf(key)}.${randomUUID()}.partial`;
    // A failure while the folder is being made must wait for the pipeline to report it.
    content.on('error', () => undefined);
    try {
      await this.makeFolderFor(key);
      await writeThrough(partial, content);
      await this.moveIn(key, partial);
    } catch (error) {
      await rm(partial, { force: true });
      throw error;
    }
  }

  async putFile(key: string, path: string): Promise<void> {
    await this.makeFolderFor(key);
    try {
      await this.moveIn(key, path);
    } catch (error) {
      if (!hasCode(error, 'EXDEV')) throw error;
      await this.put(key, createReadStream(path));
    }
  }

  async get(key: string, range?: ByteRange): Promise<Readable> {
    const file = await open(this.pathOf(key)).catch(rethrowMissing);
    return file.createReadStream({ ...range, highWaterMark: CHUNK_BYTES });
  }

  async fetch(key: string): Promise<string> {
    await access(this.pathOf(key)).catch(rethrowMissing);
    return this.pathOf(key);
  }

  async delete(key: string): Promise<void> {
    await rm(this.pathOf(key), { force: true });
  }

  async *list(): AsyncIterable<StoredFile> {
    await mkdir(this.place, { recursive: true, mode: 0o700 });
    for (const entry of await readdir(this.place, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      const facts = entry.isFile() && (await stat(path).catch(() => undefined));
      if (!facts) continue; // a folder, or deleted since it was listed
      yield { key: relative(this.place, path).replaceAll(sep, '/'), bytes: facts.size, modifiedAt: facts.mtime };
    }
  }

  private pathOf(key: string): string {
    return join(this.place, key);
  }

  private async makeFolderFor(key: string): Promise<void> {
    await mkdir(dirname(this.pathOf(key)), { recursive: true, mode: 0o700 });
  }

  /** The task's row will promise this file, so it must survive a power cut first. */
  private async moveIn(key: string, path: string): Promise<void> {
    await flushToDisk(path, 'r+');
    await rename(path, this.pathOf(key));
    // Windows cannot open a folder.
    if (process.platform !== 'win32') await flushToDisk(dirname(this.pathOf(key)), 'r');
  }
}
