import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { connectionConfig } from '#platform/database/connection';
import { socketPath } from '#platform/database/socket-path';
import { isOutage } from '#platform/database/outage';
import { turnedAway } from '#platform/database/refusal';
import { SqlClient } from '#platform/database/sql-client';
import { type Settings, StartupError } from '#platform/settings';
import { databaseFolder, prepareDataFolder } from '../data-folder.js';
import { CommandError, EXIT } from '../exit.js';
import { isListening } from '../local-socket.js';
import { Child } from '../supervisor/child.js';

const CLOSING_MS = 30_000;

/** Gives a command one connection. If the embedded database is not running, it runs for as long as `work` does. */
export async function withDatabase<Result>(
  settings: Settings,
  { mayCreate }: { mayCreate: boolean },
  work: (sql: SqlClient) => Promise<Result>,
): Promise<Result> {
  const embedded = settings.databaseUrl ? undefined : await startUnlessRunning(settings.dataFolder, mayCreate);
  let sql: SqlClient | undefined;
  try {
    sql = await SqlClient.open(connectionConfig(settings)).catch((error: NodeJS.ErrnoException) => {
      if (settings.databaseUrl && !isOutage(error)) throw new CommandError(turnedAway(error).message, EXIT.unreachable);
      const { message, code } = error;
      const cure = settings.databaseUrl
        ? 'start it, or correct DATABASE_URL'
        : 'run this as the user who runs Sheetmill';
      throw new CommandError(`Cannot reach the database (${message || code}): ${cure}.`, EXIT.unreachable);
    });
    return await work(sql).catch(explain);
  } finally {
    await sql?.close();
    await embedded?.stop(CLOSING_MS);
  }
}

/** TypeORM's errors carry their query's parameters, which would flood the terminal with users' rows. */
function explain(error: Error & Partial<pg.DatabaseError>): never {
  if (isOutage(error)) {
    throw new CommandError(`The connection to the database was lost (${error.message}): try again.`, EXIT.unreachable);
  }
  if (!error.severity) throw error;
  throw new CommandError(`The database says: ${error.message}. ${error.hint ?? ''}`.trim());
}

async function startUnlessRunning(dataFolder: string, mayCreate: boolean): Promise<Child | undefined> {
  const socket = socketPath(dataFolder, 'database');
  if (await isListening(socket)) return undefined;
  if (!mayCreate && !existsSync(databaseFolder(dataFolder))) {
    throw new StartupError(
      `There is no database in ${dataFolder}: set SHEETMILL_DATA or DATABASE_URL as Sheetmill itself has them.`,
    );
  }
  await prepareDataFolder(dataFolder);
  const child = new Child('database', undefined, { SHEETMILL_DATA: dataFolder });
  // If a Sheetmill that is just starting takes the lock first, its database serves as well.
  while (!(await isListening(socket))) {
    if ((await Promise.race([child.ended, sleep(50)])) !== undefined) {
      throw new CommandError('The embedded database cannot start: see the error above.');
    }
  }
  return child;
}
