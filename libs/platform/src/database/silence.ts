import type pg from 'pg';
import type { ConnectionConfig } from './connection.js';
import { isAwayBehindPooler } from './outage.js';
import { SqlClient } from './sql-client.js';

const DOUBT_MS = 2000;

/** A refusal, such as “too many connections”, is an answer too, unless it is a pooler's word that the server is away. */
async function isSilent(config: ConnectionConfig): Promise<boolean> {
  try {
    const sql = await SqlClient.open({ ...config, query_timeout: config.connectionTimeoutMillis });
    // PgBouncer lets a client in while its server is away.
    await sql.query('SELECT').finally(() => void sql.close());
    return false;
  } catch (error) {
    return !(error as Partial<pg.DatabaseError>).severity || isAwayBehindPooler(error as Error);
  }
}

/**
 * A slow query and a frozen server look the same on one connection. So while one is kept waiting, a new one is tried;
 * if that gets no answer either, the waiting one is dropped, which fails its query as an outage.
 */
export function dropWhenSilent(pool: pg.Pool, config: ConnectionConfig): void {
  const watches = new Map<pg.PoolClient, NodeJS.Timeout>();
  let probe: Promise<boolean> | undefined;

  async function check(client: pg.PoolClient, watch: NodeJS.Timeout): Promise<void> {
    const silent = await (probe ??= isSilent(config).finally(() => (probe = undefined)));
    if (silent && watches.get(client) === watch) client.connection.stream.destroy();
  }

  pool.on('acquire', (client) => {
    const watch: NodeJS.Timeout = setInterval(() => void check(client, watch), DOUBT_MS);
    watches.set(client, watch.unref());
  });
  pool.on('release', (_error, client) => {
    clearInterval(watches.get(client));
    watches.delete(client);
  });
}
