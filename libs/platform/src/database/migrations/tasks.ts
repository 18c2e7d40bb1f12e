import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tasks1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Amounts are double precision, which is exact up to 2^53, because pg reads a bigint as text.
      CREATE TABLE tasks (
        id uuid PRIMARY KEY,
        kind text NOT NULL,
        parent_id uuid,
        owner_id text NOT NULL,
        owner_name text NOT NULL,
        language text NOT NULL,
        dataset text,
        slot text NOT NULL,
        holds_slot boolean NOT NULL,
        options jsonb NOT NULL,
        file_name text,
        input_key text,
        input_bytes double precision NOT NULL DEFAULT 0,
        password_key text,
        idempotency_key text,
        request_digest text,

        status text NOT NULL DEFAULT 'queued',
        version integer NOT NULL DEFAULT 1,
        attempt integer NOT NULL DEFAULT 0,
        deaths integer NOT NULL DEFAULT 0,
        lease_until timestamptz,
        phase jsonb NOT NULL,
        step text,
        unit text,
        done double precision NOT NULL DEFAULT 0,
        total double precision NOT NULL DEFAULT 0,
        eta_seconds integer,
        question jsonb,
        checkpoint jsonb,

        message jsonb,
        warnings jsonb NOT NULL DEFAULT '[]',
        error_code text,
        result jsonb,
        result_key text,
        result_name text,
        result_bytes double precision NOT NULL DEFAULT 0,
        expired boolean NOT NULL DEFAULT false,

        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        status_since timestamptz NOT NULL DEFAULT clock_timestamp(),
        updated_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        started_at timestamptz,
        finished_at timestamptz,
        expires_at timestamptz
      );
      CREATE UNIQUE INDEX tasks_one_per_slot ON tasks (owner_id, slot) WHERE holds_slot AND finished_at IS NULL;
      CREATE UNIQUE INDEX tasks_idempotency ON tasks (owner_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
      CREATE INDEX tasks_active ON tasks (owner_id, slot, created_at) WHERE finished_at IS NULL;
      CREATE INDEX tasks_unexpired ON tasks (owner_id, slot, created_at) WHERE NOT expired;
      CREATE INDEX tasks_expiry ON tasks (expires_at) WHERE NOT expired;
      CREATE INDEX tasks_input ON tasks (input_key) WHERE NOT expired;
      CREATE INDEX tasks_parent ON tasks (parent_id) WHERE parent_id IS NOT NULL;
      CREATE INDEX tasks_by_owner ON tasks (owner_id, created_at);
      CREATE INDEX tasks_last_served ON tasks (owner_id, started_at) WHERE NOT expired;

      CREATE TABLE task_events (
        task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
        version integer NOT NULL,
        at timestamptz NOT NULL DEFAULT clock_timestamp(),
        event text NOT NULL,
        status text NOT NULL,
        attempt integer NOT NULL,
        actor text,
        question text,
        answer jsonb,
        PRIMARY KEY (task_id, version)
      );

      -- Numbered lists that belong to a task and expire with it: parts, failures, undo data.
      CREATE TABLE task_items (
        task_id uuid NOT NULL,
        list text NOT NULL,
        position integer NOT NULL,
        item jsonb NOT NULL,
        PRIMARY KEY (task_id, list, position)
      );

      CREATE TABLE workers (
        id text PRIMARY KEY,
        concurrency integer NOT NULL,
        started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        alive_until timestamptz NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE workers, task_items, task_events, tasks');
  }
}
