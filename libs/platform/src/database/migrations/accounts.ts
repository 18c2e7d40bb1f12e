import type { MigrationInterface } from 'typeorm';

export class Accounts1798156800002 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
