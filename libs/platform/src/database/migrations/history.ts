import type { MigrationInterface } from 'typeorm';

export class History1798156800003 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
