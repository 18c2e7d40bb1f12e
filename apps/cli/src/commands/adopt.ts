import { counted } from '#contract';
import { migrate } from '#platform/database/database';
import { Installation } from '#platform/files/installation';
import { openFileStore } from '#platform/files/open-file-store';
import { readSettings } from '#platform/settings';
import { withDatabase } from '../database/reach.js';
import { CommandError } from '../exit.js';
import { print } from '../terminal/output.js';

/** Hands the file store to this database. */
export async function adopt({ deleteUnknown }: { deleteUnknown?: boolean }): Promise<void> {
  const settings = readSettings();
  const store = await openFileStore(settings);
  await withDatabase(settings, { mayCreate: false }, async (sql) => {
    await migrate(settings);
    const installation = new Installation(sql, store);
    if (!(await installation.conflict())) return print(`The files in ${store.place} already belong to this database.`);

    const strangers = await installation.strangers();
    const unknown = `${counted(strangers.length, 'file')} that this database does not know`;
    if (strangers.length > 0 && !deleteUnknown) {
      throw new CommandError(
        `${store.place} holds ${unknown}, such as ${strangers[0]}: if no other Sheetmill uses them, copy what you need, and then add --delete-unknown. Nothing was changed.`,
      );
    }
    await installation.adopt();
    for (const key of strangers) await store.delete(key);
    if (strangers.length > 0) print(`Deleted ${unknown}.`);
    print(`The files in ${store.place} now belong to this database.`);
  });
}
