import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1798729200302 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A filter that is null lets every task through.
      CREATE TABLE webhooks (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        url text NOT NULL,
        secret text NOT NULL,
        kinds text[],
        datasets text[],
        statuses text[],
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );

      -- A message is due until it is delivered or given up.
      CREATE TABLE outbox (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        channel text NOT NULL,
        destination text NOT NULL,
        body jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        due_at timestamptz DEFAULT clock_timestamp(),
        attempts integer NOT NULL DEFAULT 0,
        failures integer NOT NULL DEFAULT 0,
        attempted_at timestamptz,
        is_delivered boolean NOT NULL DEFAULT false,
        reply jsonb
      );
      CREATE INDEX outbox_due ON outbox (destination, due_at) WHERE due_at IS NOT NULL;
      CREATE INDEX outbox_by_destination ON outbox (destination, created_at);
      CREATE INDEX outbox_settled ON outbox (attempted_at) WHERE due_at IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE outbox, webhooks');
  }
}
