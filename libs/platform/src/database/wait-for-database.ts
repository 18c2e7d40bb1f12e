import type pg from 'pg';
import { log } from '../process/log.js';
import { type Settings, StartupError } from '../settings.js';
import { connectionConfig } from './connection.js';
import { Database } from './database.js';
import { isOutage, outlast } from './outage.js';
import { turnedAway } from './refusal.js';
import { SqlClient } from './sql-client.js';

/** The second stores whatever bytes it is given. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];
/** No right to create tables, no schema to create them in, or a table of the same name that is another program's. */
const NOT_OURS_TO_MIGRATE: unknown[] = ['42501', '3F000', '42P07'];
/** The embedded database starts beside us, and the page waits for it. */
const KNOCK_EVERY_MS = 15;

interface ServerFacts {
  encoding: string;
  read_only: string;
}

async function askServer(settings: Settings): Promise<ServerFacts> {
  const config = connectionConfig(settings);
  // PgBouncer keeps a query waiting for minutes while its server is away.
  const sql = await SqlClient.open({ ...config, query_timeout: config.connectionTimeoutMillis });
  try {
    // A pooler may refuse transactions.
    await sql.query('BEGIN');
    const [facts] = await sql.query<ServerFacts>(
      `SELECT current_setting('server_encoding') AS encoding, current_setting('transaction_read_only') AS read_only`,
    );
    await sql.query('COMMIT');
    return facts;
  } finally {
    await sql.close();
  }
}

/** Short of an outage, whatever keeps a connection from opening lies in its address: a user, a password, a certificate. */
async function checkServer(settings: Settings): Promise<void> {
  const { encoding, read_only } = await askServer(settings).catch((error: Error) => {
    throw isOutage(error) || error instanceof StartupError ? error : turnedAway(error);
  });
  if (!ENCODINGS.includes(encoding)) {
    throw new StartupError(`This database’s encoding is ${encoding}: set DATABASE_URL to one created with UTF8.`);
  }
  if (read_only === 'on') {
    throw new StartupError(
      'This database is read-only: set DATABASE_URL to the primary server, or turn default_transaction_read_only off.',
    );
  }
}

async function knock(settings: Settings): Promise<void> {
  await (await SqlClient.open(connectionConfig(settings))).close();
}

async function open(settings: Settings): Promise<Database> {
  if (settings.databaseUrl) await checkServer(settings);
  else await outlast(() => knock(settings), undefined, KNOCK_EVERY_MS);
  return Database.open(settings).catch((error: pg.DatabaseError) => {
    throw settings.databaseUrl && NOT_OURS_TO_MIGRATE.includes(error.code) ? turnedAway(error) : error;
  });
}

/** In a cluster the database may come up later than we do. */
export function waitForDatabase(settings: Settings): Promise<Database> {
  let failures = 0;
  return outlast(() =>
    open(settings).catch((err: unknown) => {
      // The first try may time out only because this process is busy loading.
      if (settings.databaseUrl && isOutage(err) && ++failures === 2)
        log.warn({ err }, 'Waiting for the database; if this lasts, check DATABASE_URL');
      throw err;
    }),
  );
}
