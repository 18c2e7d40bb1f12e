import { Socket } from 'node:net';
import pg from 'pg';
import type { Settings } from '../settings.js';
import { isOutage } from './outage.js';
import { ServerClient, type ServerClientConfig } from './server-client.js';
import { socketPath } from './socket-path.js';
import { splitOffTls, type Tls } from './tls.js';

/** However short the lease, a slow query is not taken for a dead server before this. */
const SHORTEST_SILENCE_MS = 20_000;

/** `pg` can only name sockets as PostgreSQL does, which rules out a named pipe. */
function socketTo(path: string): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, { connect: () => connect(path) });
}

const types: pg.CustomTypesConfig = {
  // By default pg reads a DATE as midnight in the local zone.
  getTypeParser: (id, format) =>
    id === pg.types.builtins.DATE ? String : (pg.types.getTypeParser(id, format) as unknown),
};

export interface ConnectionConfig extends ServerClientConfig {
  Client?: typeof pg.Client;
  /** What `connectWith` tries as `ssl`, in turn. */
  tlsChoices?: Tls[];
}

/** How `pg` reaches the database: a server by `DATABASE_URL`, else the embedded one. */
export function connectionConfig({
  databaseUrl,
  dataFolder,
}: Pick<Settings, 'databaseUrl' | 'dataFolder'>): ConnectionConfig {
  if (databaseUrl) {
    const { address: connectionString, choices: tlsChoices } = splitOffTls(databaseUrl);
    return {
      types,
      Client: ServerClient,
      connectionString,
      tlsChoices,
      keepAlive: true,
      connectionTimeoutMillis: 3000,
    };
  }
  const stream = (): Socket => socketTo(socketPath(dataFolder, 'database'));
  return { types, stream, user: 'postgres', database: 'postgres', ssl: false };
}

/** A server that loses power closes nothing, and TCP would keep a query waiting for a quarter of an hour. */
function socketThatGivesUp(silenceMs: number): Socket {
  const socket = new Socket();
  return socket.setTimeout(silenceMs, () => socket.destroy());
}

/** For the API, the worker and its jobs. Neither end of a connection may hang the other by freezing. */
export function serviceConnectionConfig(settings: Settings): ConnectionConfig {
  const config = connectionConfig(settings);
  // The embedded database's bridge keeps this time itself.
  if (!settings.databaseUrl) return config;
  return {
    ...config,
    // A frozen process must let go of its task's row before the lease runs out.
    idleInTransactionMs: Math.ceil((settings.leaseMs * 2) / 3),
    stream: () => socketThatGivesUp(Math.max(settings.leaseMs * 4, SHORTEST_SILENCE_MS)),
  };
}

/** Connects with TLS or without, as `sslmode` allows. Of two refusals it gives the one that is about something else. */
export async function connectWith<Connection>(
  { tlsChoices = [false], ...config }: ConnectionConfig,
  connect: (config: ConnectionConfig) => Promise<Connection>,
): Promise<Connection> {
  const refusals: Error[] = [];
  for (const ssl of tlsChoices) {
    try {
      return await connect({ ...config, ssl });
    } catch (error) {
      if (isOutage(error)) throw error;
      refusals.push(error as Error);
    }
  }
  throw refusals.find(({ message }) => !/SSL|TLS|encryption/.test(message)) ?? refusals[refusals.length - 1];
}
