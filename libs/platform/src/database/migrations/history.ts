import type { MigrationInterface, QueryRunner } from 'typeorm';

export class History1798156800003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Folded once and kept in an index, so that a search by name reads neither the table nor the locale.
      ALTER TABLE tasks ADD folded_file_name text GENERATED ALWAYS AS (lower(left(file_name, 500))) STORED;

      CREATE INDEX history_by_time ON tasks (created_at, id) INCLUDE (status, kind, dataset, folded_file_name);
      CREATE INDEX history_by_status ON tasks (status, created_at, id) INCLUDE (kind, dataset);
      CREATE INDEX history_by_kind ON tasks (kind, created_at, id) INCLUDE (status, dataset);
      CREATE INDEX history_by_dataset ON tasks (dataset, created_at, id) INCLUDE (status, kind) WHERE dataset IS NOT NULL;
      CREATE INDEX history_by_error ON tasks (error_code, created_at, id) WHERE error_code IS NOT NULL;
      CREATE INDEX history_by_name ON tasks (lower(owner_name), created_at, id) INCLUDE (owner_name, status, kind);

      -- For administrators' own SQL. Its columns are a promise: add to them, but never rename or drop one.
      CREATE VIEW task_history AS SELECT
        id AS task_id,
        kind,
        parent_id,
        status,
        error_code,
        message->>'code' AS message_code,
        owner_name AS created_by,
        dataset,
        file_name,
        input_bytes::bigint AS file_bytes,
        attempt AS attempts,
        coalesce(result->>'total_count', result->>'rows')::bigint AS total_rows,
        (result->>'success_count')::bigint AS succeeded_rows,
        (result->>'failure_count')::bigint AS failed_rows,
        (result->>'files')::bigint AS files,
        created_at,
        started_at,
        finished_at,
        extract(epoch FROM started_at - created_at)::float8 AS waited_seconds,
        extract(epoch FROM finished_at - (
          SELECT max(at) FROM task_events WHERE task_id = tasks.id AND event = 'started'
        ))::float8 AS ran_seconds,
        expired,
        options,
        result
      FROM tasks;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP VIEW task_history;
      DROP INDEX history_by_time, history_by_status, history_by_kind, history_by_dataset, history_by_error, history_by_name;
      ALTER TABLE tasks DROP folded_file_name;
    `);
  }
}
