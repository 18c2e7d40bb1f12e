import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Recipes1798729200102 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE recipes (
        owner_id text NOT NULL,
        name text NOT NULL,
        -- The split that it was saved from, which it outlives.
        task_id uuid NOT NULL,
        options jsonb NOT NULL,
        mail jsonb,
        updated_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (owner_id, name)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE recipes');
  }
}
