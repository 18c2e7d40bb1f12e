import pg from 'pg';
import type { Sql } from '#contract';
import { type ConnectionConfig, connectWith } from './connection.js';

/** One connection, for a process that needs no pool. */
export class SqlClient implements Sql {
  private constructor(readonly driver: pg.Client) {}

  static open(config: ConnectionConfig): Promise<SqlClient> {
    return connectWith(config, async ({ Client = pg.Client, ...chosen }) => {
      // A connection lost between queries is reported by the next one.
      const client = new Client(chosen).on('error', () => undefined);
      await client.connect().catch((error: unknown) => {
        // `pg` leaves the socket open when it gives up by itself, as for want of a password.
        client.connection.stream.destroy();
        throw error;
      });
      return new SqlClient(client);
    });
  }

  async query<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return (await this.driver.query(sql, params)).rows as Row[];
  }

  close(): Promise<void> {
    return this.driver.end();
  }
}
