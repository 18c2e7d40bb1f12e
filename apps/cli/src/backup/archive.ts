import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { MIGRATIONS } from '#platform/database/migrations/index';
import { CommandError } from '../exit.js';
import { fileEntry, FORMAT, type Manifest, MANIFEST, manifestSchema, tableEntry } from './format.js';

const openZip = promisify<string, yauzl.Options, ZipFile>(yauzl.open);

/** A backup that has been found whole, and that this version can restore. */
export class Archive {
  private constructor(
    readonly manifest: Manifest,
    readonly read: (name: string) => Promise<Readable>,
    readonly close: () => void,
  ) {}

  static async open(path: string): Promise<Archive> {
    try {
      return await Archive.check(path, await openZip(path, { autoClose: false }));
    } catch (error) {
      if (error instanceof CommandError) throw error;
      const { syscall, code } = error as NodeJS.ErrnoException;
      if (syscall) throw new CommandError(`Cannot read ${path} (${code}): check its path.`);
      throw new CommandError(
        `${path} is damaged, or is not a Sheetmill backup: use another copy. Nothing was changed.`,
      );
    }
  }

  private static async check(path: string, zip: ZipFile): Promise<Archive> {
    const entries = new Map<string, Entry>();
    await once(
      zip.on('entry', (entry: Entry) => entries.set(entry.fileName, entry)),
      'end',
    );
    const openEntry = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
    const read = (name: string): Promise<Readable> => {
      const entry = entries.get(name);
      if (!entry) throw new Error(`${name} is missing`);
      return openEntry(entry);
    };

    const found = await json(await read(MANIFEST));
    const { version, migrations } = manifestSchema.pick({ format: true, version: true, migrations: true }).parse(found);
    if (version > FORMAT.version || !migrations.every((name) => MIGRATIONS.some((known) => known.name === name))) {
      throw new CommandError(`${path} was written by a newer Sheetmill: upgrade this one to restore it.`);
    }

    const manifest = manifestSchema.parse(found);
    for (const [name, sha256] of [
      ...manifest.tables.map((table) => [tableEntry(table.name), table.sha256]),
      ...manifest.files.map((file) => [fileEntry(file.key), file.sha256]),
    ]) {
      const digest = createHash('sha256');
      for await (const chunk of await read(name)) digest.update(chunk as Buffer);
      if (digest.digest('hex') !== sha256) throw new Error(`${name} has changed`);
    }
    return new Archive(manifest, read, () => zip.close());
  }
}
