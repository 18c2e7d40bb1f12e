import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Answers1798729200500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE tasks ADD answers jsonb NOT NULL DEFAULT '[]', ADD fallback jsonb`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks DROP answers, DROP fallback');
  }
}
