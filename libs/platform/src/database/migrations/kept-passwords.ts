import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeptPasswords1798729200200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks ADD keeps_password boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks DROP keeps_password');
  }
}
