import { type DatasetRules, Refusal, type Sql, text } from '#contract';
import { storable } from '../database/jsonb.js';
import { foldName } from './names.js';

const namesIn = (ids: string): string =>
  `CASE WHEN ${ids} IS NOT NULL THEN ARRAY(SELECT name FROM accounts WHERE id::text = ANY(${ids}) ORDER BY folded_name) END`;

/** Each dataset's lists of readers and importers. A dataset without a list is open to every caller. */
export class AccessRuleStore {
  constructor(private readonly sql: Sql) {}

  async get(dataset: string): Promise<DatasetRules> {
    const [rules] = await this.sql.query<DatasetRules>(
      `SELECT ${namesIn('readers')} AS read, ${namesIn('importers')} AS import
       FROM datasets LEFT JOIN access_rules ON dataset = datasets.name WHERE datasets.name = $1`,
      [storable(dataset)],
    );
    if (!rules) throw new Refusal('not_found', text('not_found'));
    return rules;
  }

  /** Changes with every new dataset and every save of a list, also one that brings an earlier list back. */
  async versionOfAll(): Promise<string> {
    const [{ version }] = await this.sql.query<{ version: string }>(
      `SELECT md5(string_agg(concat(name, ' ', access_rules.xmin), ' ' ORDER BY name)) AS version
       FROM datasets LEFT JOIN access_rules ON dataset = name`,
    );
    return version;
  }

  /**
   * Takes the dataset's lock until the transaction ends, and gives its rules as of then. Batches take that lock too,
   * so none that was checked against the old rules commits after the new ones.
   */
  async lock(dataset: string): Promise<DatasetRules> {
    await this.sql.query('SELECT FROM datasets WHERE name = $1 FOR NO KEY UPDATE', [storable(dataset)]);
    return this.get(dataset);
  }

  async set(dataset: string, rules: DatasetRules): Promise<DatasetRules> {
    await this.sql.query(
      `INSERT INTO access_rules SELECT name, $2, $3 FROM datasets WHERE name = $1
       ON CONFLICT (dataset) DO UPDATE SET readers = excluded.readers, importers = excluded.importers`,
      [storable(dataset), await this.idsOf(rules.read), await this.idsOf(rules.import)],
    );
    return this.get(dataset);
  }

  private async idsOf(names: string[] | null): Promise<string[] | null> {
    if (!names) return null;
    const accounts = await this.sql.query<{ id: string; folded_name: string }>(
      'SELECT id, folded_name FROM accounts WHERE folded_name = ANY($1)',
      [names.map(foldName)],
    );
    const found = new Set(accounts.map((account) => account.folded_name));
    const unknown = names.filter((name) => !found.has(foldName(name)));
    if (unknown.length > 0) throw new Refusal('invalid_request', text('accounts_not_found', { names: unknown }));
    return accounts.map(({ id }) => id);
  }
}
