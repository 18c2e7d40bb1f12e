import { type AccountRole, Refusal, type Sql, text } from '#contract';
import { storable } from '../database/jsonb.js';
import type { AccountRow } from './account-store.js';
import { digestOf, randomToken } from './secrets.js';

export type CredentialKind = 'session' | 'key';

export interface CredentialRow {
  id: string;
  label: string;
  created_at: Date;
  last_used_at: Date | null;
}

/** The account behind a credential that still works. */
export interface Holder {
  credential_id: string;
  account_id: string;
  name: string;
  role: AccountRole;
  just_used: boolean;
}

const KEYS_AT_MOST = 100;
/** Lets a person, or a scanner of repositories, recognise a key. */
const KEY_PREFIX = 'smk_';

const COLUMNS = 'id, label, created_at, last_used_at';
const LAPSED = `(kind = 'session' AND coalesce(last_used_at, credentials.created_at) < now() - interval '14 days')`;
const HOLDERS = `
  SELECT credentials.id AS credential_id, account_id, name, role,
    coalesce(last_used_at > now() - interval '1 minute', false) AS just_used
  FROM credentials JOIN accounts ON accounts.id = account_id
  WHERE NOT disabled AND NOT ${LAPSED}`;

/** Sessions and API keys. A secret is given out once, and only its digest is stored. */
export class CredentialStore {
  constructor(private readonly sql: Sql) {}

  /** Refuses if the password was changed since `account` was read, so that a reset cannot be outrun. */
  async issue(account: AccountRow, kind: CredentialKind, label: string): Promise<CredentialRow & { secret: string }> {
    if (kind === 'key' && (await this.list(account.id, kind)).length >= KEYS_AT_MOST)
      throw new Refusal('conflict', text('too_many_keys', { keys: KEYS_AT_MOST }));
    const secret = (kind === 'key' ? KEY_PREFIX : '') + randomToken();
    const [credential] = await this.sql.query<CredentialRow>(
      `WITH lapsed AS (DELETE FROM credentials WHERE account_id = $1 AND ${LAPSED})
       INSERT INTO credentials (account_id, kind, digest, label)
       SELECT id, $2, $3, $4 FROM accounts WHERE id = $1 AND password_hash = $5 FOR SHARE
       RETURNING ${COLUMNS}`,
      [account.id, kind, digestOf(secret), storable(label), account.password_hash],
    );
    if (!credential) throw new Refusal('unauthorized', text('sign_in_needed'));
    return { ...credential, secret };
  }

  async holderOf(kind: CredentialKind, secret: string): Promise<Holder | undefined> {
    return (await this.sql.query<Holder>(`${HOLDERS} AND kind = $1 AND digest = $2`, [kind, digestOf(secret)])).at(0);
  }

  /** Gives the holder and notes the use, but once a minute at most: polling should not write. */
  async use(kind: CredentialKind, secret: string): Promise<Holder | undefined> {
    const holder = await this.holderOf(kind, secret);
    if (holder && !holder.just_used) {
      await this.sql.query('UPDATE credentials SET last_used_at = now() WHERE id = $1', [holder.credential_id]);
      await this.sql.query('UPDATE accounts SET last_seen_at = now() WHERE id = $1', [holder.account_id]);
    }
    return holder;
  }

  holdersOf(ids: string[]): Promise<Holder[]> {
    return this.sql.query(`${HOLDERS} AND credentials.id = ANY($1)`, [ids]);
  }

  list(accountId: string, kind: CredentialKind): Promise<CredentialRow[]> {
    return this.sql.query(
      `SELECT ${COLUMNS} FROM credentials WHERE account_id = $1 AND kind = $2 AND NOT ${LAPSED} ORDER BY created_at DESC`,
      [accountId, kind],
    );
  }

  async revoke(accountId: string, kind: CredentialKind, id: string): Promise<void> {
    const revoked = await this.sql.query(
      'DELETE FROM credentials WHERE account_id = $1 AND kind = $2 AND id::text = $3 RETURNING id',
      [accountId, kind, storable(id)],
    );
    if (revoked.length === 0) throw new Refusal('not_found', text('not_found'));
  }

  /** Revokes by secret, and says whose it was. */
  async forget(secret: string): Promise<string | undefined> {
    const rows = await this.sql.query<{ account_id: string }>(
      'DELETE FROM credentials WHERE digest = $1 RETURNING account_id',
      [digestOf(secret)],
    );
    return rows.at(0)?.account_id;
  }
}
