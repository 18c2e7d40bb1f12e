import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Datasets1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE datasets (
        name text PRIMARY KEY,
        schema jsonb NOT NULL,
        updated_by text NOT NULL,
        updated_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );

      CREATE TABLE deleted_records (
        dataset text NOT NULL,
        key text[] NOT NULL,
        deleted_by text NOT NULL,
        deleted_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );

      -- A record that was edited in SQL no longer counts as an import's work, so undo leaves it alone.
      CREATE FUNCTION forget_import() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          NEW._updated_in := NULL;
          RETURN NEW;
        END
      $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION forget_import CASCADE; DROP TABLE deleted_records, datasets');
  }
}
