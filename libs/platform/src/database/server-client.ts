/**
 * A server's defaults are its administrator's to choose, and some change how values are read, written or locked.
 * Behind PgBouncer neither a start-up parameter nor a plain SET overrides them: it refuses the first, and in
 * transaction mode the next statement may run in another session.
 */
import pg from 'pg';

/** The settings that PgBouncer carries from session to session. `pg` asks for UTF-8 itself. */
const FOR_THE_CONNECTION = { datestyle: 'ISO', timezone: 'UTC', standard_conforming_strings: 'on' };

/** The others, at PostgreSQL's own defaults. */
const FOR_EACH_TRANSACTION = {
  intervalstyle: 'postgres',
  extra_float_digits: '1',
  bytea_output: 'hex',
  array_nulls: 'on',
  transform_null_equals: 'off',
};
const ISOLATION = 'read committed';

const BEGINNING = /^\s*(BEGIN|START TRANSACTION)\b[^;]*/i;

const setting = (values: object, scope: string): string =>
  Object.entries(values)
    .map(([name, value]) => `SET ${scope} ${name} = '${value}'`)
    .join('; ');

const HAS_USUAL_DEFAULTS = Object.entries({ ...FOR_EACH_TRANSACTION, default_transaction_isolation: ISOLATION })
  .map(([name, value]) => `current_setting('${name}') = '${value}'`)
  .join(' AND ');

export interface ServerClientConfig extends pg.ClientConfig {
  /** The server ends a transaction that has waited this long for its client. */
  idleInTransactionMs?: number;
}

type Query = string | pg.QueryConfig;
type Send = (query: Query, values?: unknown) => Promise<pg.QueryResult>;

/** A connection to a PostgreSQL server, on which SQL means the same whatever the server's defaults. */
export class ServerClient extends pg.Client {
  private readonly send = this.query.bind(this) as Send;
  private readonly localSettings: string;
  private hasUsualDefaults?: boolean;
  private lastQuery: Promise<unknown> = Promise.resolve();

  constructor(config: ServerClientConfig = {}) {
    super(config);
    const { idleInTransactionMs: idle } = config;
    const limits = idle ? { idle_in_transaction_session_timeout: idle } : {};
    this.localSettings = setting({ ...FOR_EACH_TRANSACTION, ...limits }, 'LOCAL');
    // Only TypeORM passes a callback, to ask for the server's version and schema.
    const query: Send = (query, values) =>
      typeof values === 'function' ? this.send(query, values) : this.inTurn(() => this.run(query, values));
    this.query = query as pg.Client['query'];
  }

  /** One query may become three, and no other must come between them. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.lastQuery = this.lastQuery.then(work, work));
  }

  private async run(query: Query, values: unknown): Promise<pg.QueryResult> {
    this.hasUsualDefaults ??= await this.prepare();
    if (typeof query === 'string' && BEGINNING.test(query)) return this.begin(query);
    if (this.hasUsualDefaults || this.getTransactionStatus() !== 'I') return this.send(query, values);
    try {
      await this.begin('BEGIN');
      const result = await this.send(query, values);
      await this.send('COMMIT');
      return result;
    } catch (error) {
      await this.send('ROLLBACK').catch(() => undefined);
      throw error;
    }
  }

  private async prepare(): Promise<boolean> {
    const results = await this.send(`${setting(FOR_THE_CONNECTION, 'SESSION')}; SELECT ${HAS_USUAL_DEFAULTS} AS usual`);
    return ([results].flat().at(-1)?.rows[0] as { usual: boolean }).usual;
  }

  private begin(statements: string): Promise<pg.QueryResult> {
    return this.send(
      statements.replace(BEGINNING, (beginning) => {
        const isolation = /ISOLATION/i.test(beginning) ? '' : ` ISOLATION LEVEL ${ISOLATION}`;
        return `${beginning}${isolation}; ${this.localSettings}`;
      }),
    );
  }
}
