/** A backup cannot know which of its links were revoked later. The database that it was taken from does. */
import { counted, type Sql } from '#contract';
import { keepOnlyLinks, workingLinks } from '#delivery';
import type { Settings } from '#platform/settings';
import { withDatabase } from '../database/reach.js';
import type { Manifest } from './format.js';

/** What a database says of its links today. */
export interface Witness {
  installation: string;
  digests: string[];
}

const installationOf = async (sql: Sql): Promise<string> =>
  (await sql.query<{ id: string }>('SELECT id FROM installation'))[0].id;

/** It holds no address and no password, since an archive travels. */
export async function sourceOf(sql: Sql, { databaseUrl, dataFolder }: Settings): Promise<Manifest['source']> {
  if (!databaseUrl) return { data_folder: dataFolder };
  return (await sql.query<{ database: string }>('SELECT current_database() AS database'))[0];
}

/** Looks in the old data folder, or under the old name on the server that is restored to. */
export async function findWitness({ source }: Manifest, settings: Settings): Promise<Witness | undefined> {
  if (!source) return undefined;
  const ask = async (sql: Sql): Promise<Witness> => ({
    installation: await installationOf(sql),
    digests: await workingLinks(sql),
  });
  const askAt = (place: Partial<Settings>): Promise<Witness | undefined> =>
    // A restore is often needed because that database is gone or damaged.
    withDatabase({ ...settings, ...place }, { mayCreate: false }, ask).catch(() => undefined);
  if ('data_folder' in source) return askAt({ databaseUrl: undefined, dataFolder: source.data_folder });
  const database = encodeURIComponent(source.database);
  const databaseUrl = settings.databaseUrl?.replace(/(?<=^[^/]*\/\/[^/?]*)\/[^?]*/, `/${database}`);
  return databaseUrl ? askAt({ databaseUrl }) : undefined;
}

/** Ends each restored link that is not known to work still. Gives sentences that say what it did. */
export async function endRevokedLinks(
  sql: Sql,
  witness: Witness | undefined,
  keepsUnknown: boolean,
): Promise<string[]> {
  if (witness?.installation === (await installationOf(sql))) {
    const ended = await keepOnlyLinks(sql, witness.digests);
    return ended > 0 ? [`Left out ${counted(ended, 'link')} that stopped working after the backup.`] : [];
  }
  if (keepsUnknown) return ['Every link works as it did then: revoke again those that were revoked since.'];
  const ended = await keepOnlyLinks(sql, []);
  return [
    `Left out ${counted(ended, 'link')}, since the database that the backup came from cannot be asked which were revoked. Senders can make new ones. If none was revoked, you can restore with --keep-links instead.`,
  ];
}
