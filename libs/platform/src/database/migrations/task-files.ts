import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TaskFiles1798729200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- What was uploaded beside a task's first file. They stay and go with that file.
      CREATE TABLE task_files (
        task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
        role text NOT NULL,
        position integer NOT NULL,
        key text NOT NULL,
        name text NOT NULL,
        size double precision NOT NULL,
        PRIMARY KEY (task_id, position)
      );
      CREATE INDEX task_files_by_key ON task_files (key);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE task_files');
  }
}
