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

      -- A retry did not tell the earlier imports of its upload which rows it got in.
      INSERT INTO task_items (task_id, list, position, item)
      SELECT earlier.id, 'mended:' || retry.id, imported.position, jsonb_build_array(
               jsonb_build_object('upload', retry.input_key, 'sheet', source.item -> 'sheet', 'rows', imported.item))
      FROM tasks retry
      JOIN task_items imported ON imported.task_id = retry.id AND imported.list = 'imported'
      JOIN task_items source ON source.task_id = retry.id AND source.list = 'source'
      JOIN tasks earlier ON earlier.input_key = retry.input_key AND earlier.created_at < retry.created_at
      WHERE NOT retry.expired AND NOT earlier.expired
      ON CONFLICT DO NOTHING;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DELETE FROM task_items WHERE list LIKE 'mended:%'`);
  }
}
