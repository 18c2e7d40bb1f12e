import pg from 'pg';
import type { Sql } from '#contract';

/** One connection, for a process that needs no pool. */
export class SqlClient implements Sql {
  private constructor(readonly driver: pg.Client) {}

  static async open(config: pg.ClientConfig): Promise<SqlClient> {
    // A connection lost between queries is reported by the next one.
    const client = new pg.Client(config).on('error', () => undefined);
    await client.connect();
    return new SqlClient(client);
  }

  async query<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return (await this.driver.query(sql, params)).rows as Row[];
  }

  close(): Promise<void> {
    return this.driver.end();
  }
}
