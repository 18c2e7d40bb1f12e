import type pg from 'pg';
import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Sql } from '#contract';
import { type Settings, StartupError } from '../settings.js';
import { TaskRow } from '../tasks/task-row.js';
import { type ConnectionConfig, connectionConfig, connectWith, serviceConnectionConfig } from './connection.js';
import { MIGRATIONS } from './migrations/index.js';
import { dropWhenSilent } from './silence.js';

const MIGRATION_LOCK = 0x5_4ee7;

export const sqlOn = (runner: QueryRunner): Sql => ({
  query: async <Row>(sql: string, params?: unknown[]) => (await runner.query(sql, params, true)).records as Row[],
});

export function openDataSource(config: ConnectionConfig, migrations = MIGRATIONS): Promise<DataSource> {
  return connectWith(config, (extra) =>
    new DataSource({
      type: 'postgres',
      extra,
      entities: [TaskRow],
      migrations,
      installExtensions: false,
      synchronize: false,
    }).initialize(),
  );
}

/** The pool of connections to a migrated database. */
export class Database implements Sql {
  private constructor(readonly source: DataSource) {}

  static async open(settings: Settings): Promise<Database> {
    await migrate(settings);
    const config = serviceConnectionConfig(settings);
    const source = await openDataSource(config);
    // The embedded database answers nobody while it runs a query, so its silence says nothing.
    if (settings.databaseUrl) dropWhenSilent((source.driver as PostgresDriver).master as pg.Pool, config);
    return new Database(source);
  }

  async query<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    const runner = this.source.createQueryRunner();
    try {
      return await sqlOn(runner).query<Row>(sql, params);
    } finally {
      await runner.release();
    }
  }

  /** Use only the `sql` given: on the embedded database any other connection waits for this one. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.source.transaction((manager) => work(sqlOn(manager.queryRunner as QueryRunner)));
  }

  close(): Promise<void> {
    return this.source.destroy();
  }
}

/** Brings the schema up to date in one transaction. TypeORM takes no lock, and many processes may start at once. */
export async function migrate(settings: Pick<Settings, 'databaseUrl' | 'dataFolder'>): Promise<void> {
  const source = await openDataSource(connectionConfig(settings));
  try {
    await source.transaction(async ({ queryRunner }) => {
      await queryRunner?.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      const executor = new MigrationExecutor(source, queryRunner);
      const known = new Set(MIGRATIONS.map(({ name }) => name));
      if ((await executor.getExecutedMigrations()).some(({ name }) => !known.has(name))) {
        throw new StartupError('This database was written by a newer Sheetmill: upgrade Sheetmill to open it.');
      }
      await executor.executePendingMigrations();
    });
  } finally {
    await source.destroy();
  }
}
