import type { MigrationInterface, QueryRunner } from 'typeorm';

/** These were all the options that could hold a file's text. */
const blanked = (options: string): string => `${options} || (
  SELECT coalesce(jsonb_object_agg(key, '…'::text), '{}') FROM jsonb_each(${options})
  WHERE value <> 'null' AND key IN ('sheet', 'encoding', 'column', 'name_template', 'mapping', 'history', 'q'))`;

export class Forgetting1798556400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE deleted_records ALTER key DROP NOT NULL;
      CREATE INDEX deleted_records_with_key ON deleted_records (deleted_at) WHERE key IS NOT NULL;

      UPDATE tasks SET options = ${blanked('options')}, result_name = CASE WHEN result_name IS NOT NULL THEN '…' END
      WHERE expired;
      UPDATE task_events SET answer = ${blanked('answer')}
      WHERE answer IS NOT NULL AND task_id IN (SELECT id FROM tasks WHERE expired);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX deleted_records_with_key;
      UPDATE deleted_records SET key = '{}' WHERE key IS NULL;
      ALTER TABLE deleted_records ALTER key SET NOT NULL;
    `);
  }
}
