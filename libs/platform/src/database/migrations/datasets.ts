import type { MigrationInterface } from 'typeorm';

export class Datasets1798156800001 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
