import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Accounts1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE accounts (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        name text NOT NULL,
        folded_name text NOT NULL UNIQUE,
        role text NOT NULL,
        password_hash text NOT NULL,
        disabled boolean NOT NULL DEFAULT false,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        last_seen_at timestamptz
      );

      -- Sessions and API keys. Only the digest of each secret is kept.
      CREATE TABLE credentials (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
        kind text NOT NULL,
        digest text NOT NULL UNIQUE,
        label text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        last_used_at timestamptz
      );
      CREATE INDEX credentials_by_account ON credentials (account_id);

      CREATE TABLE setup_links (
        digest text PRIMARY KEY,
        expires_at timestamptz NOT NULL
      );

      -- A null list lets everyone in, as does a missing row.
      CREATE TABLE access_rules (
        dataset text PRIMARY KEY,
        readers text[],
        importers text[]
      );

      -- In the shape that rate-limiter-flexible expects.
      CREATE TABLE sign_in_attempts (
        key varchar(255) PRIMARY KEY,
        points integer NOT NULL DEFAULT 0,
        expire bigint
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE sign_in_attempts, access_rules, setup_links, credentials, accounts');
  }
}
