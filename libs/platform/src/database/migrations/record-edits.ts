import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RecordEdits1798729200300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A record that was added or corrected by hand. Retention empties key and old. The rest says who created it.
      CREATE TABLE record_edits (
        id uuid PRIMARY KEY,
        dataset text NOT NULL,
        key text[],
        editor_id text NOT NULL,
        edited_by text NOT NULL,
        edited_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        old jsonb
      );
      CREATE INDEX record_edits_with_key ON record_edits (edited_at) WHERE key IS NOT NULL;
      CREATE INDEX record_edits_by_editor ON record_edits (editor_id);

      ALTER TABLE deleted_records ADD task_id uuid;
      CREATE INDEX deleted_records_forgotten ON deleted_records (dataset, deleted_at) WHERE key IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE record_edits;
      DROP INDEX deleted_records_forgotten;
      ALTER TABLE deleted_records DROP task_id;
    `);
  }
}
