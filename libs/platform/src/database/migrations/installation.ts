import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Installation1798556400010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- One row. The file store carries the same id.
      CREATE TABLE installation (id uuid PRIMARY KEY DEFAULT gen_random_uuid());
      INSERT INTO installation DEFAULT VALUES;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE installation');
  }
}
