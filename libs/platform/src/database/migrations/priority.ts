import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Priority1798729200301 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks ADD urgency smallint NOT NULL DEFAULT 1, ADD queue_position integer');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks DROP urgency, DROP queue_position');
  }
}
