import { log } from '../process/log.js';
import { type Settings, StartupError } from '../settings.js';
import { connectionConfig } from './connection.js';
import { Database } from './database.js';
import { isOutage, outlast } from './outage.js';
import { SqlClient } from './sql-client.js';

const MAY_NOT_CREATE_TABLES = '42501';
/** The second stores whatever bytes it is given. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];

const turnedAway = ({ message }: Error): StartupError =>
  new StartupError(`PostgreSQL cannot be used (${message}): correct DATABASE_URL.`);

/** Short of an outage, whatever keeps a connection from opening lies in its address: a user, a password, a certificate. */
async function checkServer(settings: Settings): Promise<void> {
  const sql = await SqlClient.open(connectionConfig(settings)).catch((error: Error) => {
    throw isOutage(error) ? error : turnedAway(error);
  });
  const [{ server_encoding: encoding }] = await sql
    .query<{ server_encoding: string }>('SHOW server_encoding')
    .finally(() => sql.close());
  if (ENCODINGS.includes(encoding)) return;
  throw new StartupError(`This database’s encoding is ${encoding}: set DATABASE_URL to one created with UTF8.`);
}

async function open(settings: Settings): Promise<Database> {
  if (settings.databaseUrl) await checkServer(settings);
  return Database.open(settings).catch((error: NodeJS.ErrnoException) => {
    throw error.code === MAY_NOT_CREATE_TABLES ? turnedAway(error) : error;
  });
}

/** In a cluster the database may come up later than we do. */
export function waitForDatabase(settings: Settings): Promise<Database> {
  return open(settings).catch((err: unknown) => {
    if (!isOutage(err)) throw err;
    if (settings.databaseUrl) log.warn({ err }, 'Waiting for the database; if this lasts, check DATABASE_URL');
    return outlast(() => open(settings));
  });
}
