import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckedRow } from './checked-row.js';

/** A batch is one transaction, for which everyone else on the embedded database waits. */
const BATCH = { rows: 2000, characters: 1_000_000 };

/** The checked rows, on disk in batches until they are written. */
export class Spool {
  rows = 0;
  private batches = 0;
  private filling: string[] = [];
  private characters = 0;
  private readonly full: string[][] = [];

  constructor(private readonly folder: string) {}

  add(row: CheckedRow): void {
    const json = JSON.stringify(row);
    this.rows++;
    this.filling.push(json);
    this.characters += json.length;
    if (this.filling.length >= BATCH.rows || this.characters >= BATCH.characters) this.endBatch();
  }

  endBatch(): void {
    if (this.filling.length > 0) this.full.push(this.filling);
    this.filling = [];
    this.characters = 0;
  }

  /** Moves the batches that have ended to the disk. */
  async save(): Promise<void> {
    for (const batch of this.full.splice(0)) await writeFile(this.pathOf(this.batches++), `[${batch.join(',')}]`);
  }

  async *read(): AsyncGenerator<CheckedRow[]> {
    for (let batch = 0; batch < this.batches; batch++) {
      yield JSON.parse(await readFile(this.pathOf(batch), 'utf8')) as CheckedRow[];
    }
  }

  private pathOf(batch: number): string {
    return join(this.folder, `batch-${batch}.json`);
  }
}
