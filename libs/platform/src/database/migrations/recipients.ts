import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Recipients1798729200101 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- One for each part, under the part's number. They expire with its task.
      CREATE TABLE recipients (
        task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
        number integer NOT NULL,
        name text,
        email text,
        -- What a mail's placeholders stand for.
        fields jsonb NOT NULL DEFAULT '{}',
        -- The message in the outbox whose status is this recipient's. None while it is waiting.
        mail_id uuid,
        sent_at timestamptz,
        opened_at timestamptz,
        PRIMARY KEY (task_id, number)
      );
      INSERT INTO recipients (task_id, number)
      SELECT task_id, position FROM task_items JOIN tasks ON id = task_id WHERE list = 'parts';

      -- Only the digest of each token is kept.
      CREATE TABLE links (
        digest text PRIMARY KEY,
        task_id uuid NOT NULL,
        number integer NOT NULL,
        mailed boolean NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        FOREIGN KEY (task_id, number) REFERENCES recipients ON DELETE CASCADE
      );
      CREATE INDEX links_by_part ON links (task_id, number);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE links, recipients');
  }
}
