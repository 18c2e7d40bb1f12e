import type pg from 'pg';
import type { Checkpoint, Need, Sql } from '#contract';
import { barTo } from '#platform/accounts/bars';
import { toJsonb } from '#platform/database/jsonb';
import { isOutage, outlast } from '#platform/database/outage';
import { SqlClient } from '#platform/database/sql-client';
import { type Attempt, FENCE } from '#platform/tasks/fence';
import { TOUCH } from '#platform/tasks/sql';
import type { SavedCheckpoint } from './protocol.js';
import { OwnerBarred } from './verdict.js';

interface StoredRun {
  checkpoint: SavedCheckpoint | null;
  result: SavedCheckpoint['result'];
  /** Changes when a guest signs in. */
  owner_id: string;
}

/** A job's own connection, opened when first used and again after it is lost. Killing the process rolls it back. */
export class JobDatabase implements Sql {
  private client?: Promise<SqlClient>;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly run: Attempt,
    private readonly need: Need | undefined,
    private commits: number,
  ) {}

  query<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return this.connected((connection) => connection.query<Row>(sql, params));
  }

  async commit<State>(work: (sql: Sql) => Promise<Checkpoint<State>>): Promise<Checkpoint<State>> {
    const checkpoint = await this.connected(async (sql) => {
      await sql.query('BEGIN');
      try {
        const saved = await this.writeOnce(sql, work);
        await sql.query('COMMIT');
        return saved;
      } catch (error) {
        await sql.query('ROLLBACK').catch(() => undefined);
        throw error;
      }
    });
    this.commits += 1;
    return checkpoint;
  }

  async close(): Promise<void> {
    const closing = this.client;
    this.client = undefined;
    await closing?.then((client) => client.close()).catch(() => undefined);
  }

  private async writeOnce<State>(sql: Sql, work: (sql: Sql) => Promise<Checkpoint<State>>): Promise<Checkpoint<State>> {
    const { id, attempt } = this.run;
    const rows = await sql.query<StoredRun>(
      `SELECT checkpoint, result, owner_id FROM tasks WHERE id = $1 AND ${FENCE} FOR NO KEY UPDATE`,
      [id, attempt],
    );
    if (rows.length === 0) throw new Error('The task was cancelled, or given to another worker');
    const [stored] = rows;
    const commits = this.commits + 1;
    // The connection was lost after the COMMIT had gone through.
    if (stored.checkpoint?.commits === commits)
      return { result: stored.result, state: stored.checkpoint.state as State };

    const { result, state } = await work(sql);
    // Asked last, since the work may have waited for a lock while the access was taken away.
    const bar = await barTo(sql, { ownerId: stored.owner_id, need: this.need });
    if (bar) throw new OwnerBarred(bar);
    await sql.query(`UPDATE tasks SET result = $2, checkpoint = $3, ${TOUCH} WHERE id = $1`, [
      id,
      toJsonb(result),
      toJsonb({ commits, state }),
    ]);
    return { result, state };
  }

  private connected<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return outlast(async () => {
      try {
        return await work(await (this.client ??= SqlClient.open(this.config)));
      } catch (error) {
        if (isOutage(error)) void this.close();
        throw error;
      }
    });
  }
}
