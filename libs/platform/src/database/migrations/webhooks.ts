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

      -- A message is due for as long as it is pending. One with a sender is delivered by that task alone.
      CREATE TABLE outbox (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        channel text NOT NULL,
        sender_id uuid REFERENCES tasks,
        destination text NOT NULL,
        body jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        status text NOT NULL DEFAULT 'pending',
        due_at timestamptz DEFAULT clock_timestamp(),
        attempts integer NOT NULL DEFAULT 0,
        failures integer NOT NULL DEFAULT 0,
        attempted_at timestamptz,
        -- The last attempt has no outcome yet, and which of the sender's runs made it.
        is_claimed boolean NOT NULL DEFAULT false,
        sender_attempt integer,
        reply jsonb
      );
      CREATE INDEX outbox_due ON outbox (destination, due_at) WHERE sender_id IS NULL AND due_at IS NOT NULL;
      CREATE INDEX outbox_by_sender ON outbox (sender_id, due_at) WHERE sender_id IS NOT NULL;
      CREATE INDEX outbox_by_destination ON outbox (destination, created_at);
      CREATE INDEX outbox_settled ON outbox (attempted_at) WHERE sender_id IS NULL AND due_at IS NULL;

      -- For a channel with a rate: when its last message may go.
      CREATE TABLE outbox_turns (channel text PRIMARY KEY, booked_for timestamptz NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE outbox_turns, outbox, webhooks');
  }
}
