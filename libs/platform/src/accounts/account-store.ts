import {
  type Account,
  type AccountChange,
  type AccountRole,
  type NewAccount,
  Refusal,
  type Sql,
  text,
} from '#contract';
import { checkedName, foldName } from './names.js';
import { digestOf, hashPassword, randomToken } from './secrets.js';

export interface AccountRow {
  id: string;
  name: string;
  role: AccountRole;
  password_hash: string;
  disabled: boolean;
  created_at: Date;
  last_seen_at: Date | null;
}

export const describeAccount = ({ name, role, disabled, created_at, last_seen_at }: AccountRow): Account => ({
  name,
  role,
  disabled,
  created_at: created_at.toISOString(),
  last_seen_at: last_seen_at?.toISOString() ?? null,
});

const ADMINS = `SELECT id FROM accounts WHERE role = 'admin' AND NOT disabled`;
const LINK_IS_VALID = `EXISTS (SELECT FROM setup_links WHERE digest = $1 AND expires_at > now()) AND NOT EXISTS (${ADMINS})`;

/** Accounts by name. Each change is one statement, so any `Sql` will do. Throws `Refusal`. */
export class AccountStore {
  constructor(private readonly sql: Sql) {}

  list(): Promise<AccountRow[]> {
    return this.sql.query('SELECT * FROM accounts ORDER BY folded_name');
  }

  async find(name: string): Promise<AccountRow | undefined> {
    const [account] = await this.sql.query<AccountRow>('SELECT * FROM accounts WHERE folded_name = $1', [
      foldName(name),
    ]);
    return account;
  }

  async get(name: string): Promise<AccountRow> {
    const account = await this.find(name);
    if (!account) throw new Refusal('not_found', text('accounts_not_found', { names: [name] }));
    return account;
  }

  async add({ name, password, role = 'user' }: NewAccount): Promise<AccountRow> {
    const [account] = await this.sql.query<AccountRow>(
      `INSERT INTO accounts (name, folded_name, role, password_hash) VALUES ($1, $2, $3, $4)
       ON CONFLICT (folded_name) DO NOTHING RETURNING *`,
      [checkedName(name), foldName(name), role, await hashPassword(password)],
    );
    if (!account) throw new Refusal('conflict', text('account_name_taken', { name }));
    return account;
  }

  /** A reset revokes keys as well as sessions, since whoever knew the old password could have made one. */
  async change(name: string, { role, disabled, password }: AccountChange): Promise<AccountRow> {
    const { id } = await this.get(name);
    const passwordHash = password === undefined ? null : await hashPassword(password);
    // Locking the admins keeps two of them from demoting each other at once.
    const [account] = await this.sql.query<AccountRow>(
      `WITH admins AS (${ADMINS} ORDER BY id FOR NO KEY UPDATE),
       changed AS (
         UPDATE accounts
         SET role = coalesce($2, role), disabled = coalesce($3, disabled), password_hash = coalesce($4, password_hash)
         WHERE id = $1 AND (NOT $5 OR ARRAY(SELECT id FROM admins) <> ARRAY[$1::uuid])
         RETURNING *
       ),
       revoked AS (
         DELETE FROM credentials USING changed
         WHERE account_id = changed.id AND ($4 IS NOT NULL OR (disabled AND kind = 'session'))
       )
       SELECT * FROM changed`,
      [id, role ?? null, disabled ?? null, passwordHash, role === 'user' || disabled === true],
    );
    if (!account) throw new Refusal('conflict', text('last_admin'));
    return account;
  }

  /** A person's own change: it ends their other sessions, and leaves their scripts running. */
  async changeOwnPassword(id: string, password: string, keptCredential: string): Promise<void> {
    await this.sql.query(
      `WITH changed AS (UPDATE accounts SET password_hash = $2 WHERE id = $1)
       DELETE FROM credentials WHERE account_id = $1 AND kind = 'session' AND id <> $3`,
      [id, await hashPassword(password), keptCredential],
    );
  }

  async needsSetup(): Promise<boolean> {
    return (await this.sql.query(`${ADMINS} LIMIT 1`)).length === 0;
  }

  /** The token of a link that creates the first admin. Earlier links stay good, since each API process prints one. */
  async newSetupToken(): Promise<string> {
    const token = randomToken();
    await this.sql.query(
      `WITH expired AS (DELETE FROM setup_links WHERE expires_at < now())
       INSERT INTO setup_links VALUES ($1, now() + interval '7 days')`,
      [digestOf(token)],
    );
    return token;
  }

  /** Uses up every link. Of two at once, one wins. */
  async addFirstAdmin(token: string, name: string, password: string): Promise<AccountRow> {
    const refusal = new Refusal('forbidden', text('setup_link_not_valid'));
    const [{ valid }] = await this.sql.query<{ valid: boolean }>(`SELECT ${LINK_IS_VALID} AS valid`, [digestOf(token)]);
    if (!valid) throw refusal;
    if (await this.find(name)) throw new Refusal('conflict', text('account_name_taken', { name }));
    const [account] = await this.sql.query<AccountRow>(
      `WITH used AS (DELETE FROM setup_links RETURNING digest)
       INSERT INTO accounts (name, folded_name, role, password_hash)
       SELECT $2, $3, 'admin', $4 FROM used WHERE digest = $1 RETURNING *`,
      [digestOf(token), checkedName(name), foldName(name), await hashPassword(password)],
    );
    if (!account) throw refusal;
    return account;
  }
}
