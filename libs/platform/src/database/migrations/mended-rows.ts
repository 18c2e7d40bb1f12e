import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Brings the ledgers of unexpired imports up to date, so that no retry runs a row that is in. */
export class MendedRows1798556400001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- An undo used to forget all of a batch's rows, also those whose records it left alone.
      INSERT INTO task_items (task_id, list, position, item)
      SELECT task_id, 'imported', position,
             (SELECT jsonb_agg(jsonb_build_array(change -> 0, change -> 0)) FROM jsonb_array_elements(item) change)
      FROM task_items changes
      WHERE list = 'changes' AND NOT EXISTS (
        SELECT FROM task_items WHERE task_id = changes.task_id AND list = 'imported' AND position = changes.position);

      -- A failed row stayed listed after a retry had got it in.
      WITH moved AS (
        UPDATE task_items failure SET list = 'mended'
        FROM (
          SELECT earlier.id AS earlier, retry.id AS retry, imported.position AS batch,
                 generate_series((span ->> 0)::integer, (span ->> 1)::integer) AS position
          FROM tasks retry
          JOIN tasks earlier ON earlier.input_key = retry.input_key AND earlier.created_at < retry.created_at
          JOIN task_items source ON source.task_id = retry.id AND source.list = 'source'
          JOIN task_items same ON same.task_id = earlier.id AND same.list = 'source'
                              AND same.item -> 'sheet' = source.item -> 'sheet'
          JOIN task_items imported ON imported.task_id = retry.id AND imported.list = 'imported',
          jsonb_array_elements(imported.item) span
          WHERE NOT retry.expired AND NOT earlier.expired
        ) got_in
        WHERE failure.task_id = got_in.earlier AND failure.list = 'failures' AND failure.position = got_in.position
        RETURNING got_in.*
      )
      INSERT INTO task_items (task_id, list, position, item)
      SELECT retry, 'mends', batch, jsonb_agg(jsonb_build_array(position, earlier, position))
      FROM moved GROUP BY retry, batch;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      UPDATE task_items SET list = 'failures' WHERE list = 'mended';
      DELETE FROM task_items WHERE list = 'mends';
    `);
  }
}
