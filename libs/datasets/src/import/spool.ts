import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type JobContext, JobError, text } from '#contract';
import type { CheckedRow } from './checked-row.js';

/** A batch is one transaction, for which everyone else on the embedded database waits. */
const BATCH = { rows: 2000, characters: 1_000_000 };

/** The checked rows, on disk in batches until they are written. */
export class Spool {
  rows = 0;
  private bytes = 0;
  private batches = 0;
  private filling: string[] = [];
  private characters = 0;

  constructor(private readonly context: Pick<JobContext, 'workFolder' | 'limits'>) {}

  add(row: CheckedRow): void {
    const json = JSON.stringify(row);
    this.rows++;
    this.filling.push(json);
    this.characters += json.length;
    if (this.filling.length >= BATCH.rows || this.characters >= BATCH.characters) this.endBatch();
  }

  endBatch(): void {
    if (this.filling.length === 0) return;
    const batch = Buffer.from(`[${this.filling.join(',')}]`);
    const { expandedBytes } = this.context.limits;
    // A small workbook can name one long shared string in a million cells.
    if ((this.bytes += batch.length) > expandedBytes) {
      throw new JobError('limit_exceeded', text('import_too_much_text', { megabytes: expandedBytes / 2 ** 20 }));
    }
    writeFileSync(this.pathOf(this.batches++), batch);
    this.filling = [];
    this.characters = 0;
  }

  async *read(): AsyncGenerator<CheckedRow[]> {
    for (let batch = 0; batch < this.batches; batch++) {
      yield JSON.parse(await readFile(this.pathOf(batch), 'utf8')) as CheckedRow[];
    }
  }

  private pathOf(batch: number): string {
    return join(this.context.workFolder, `batch-${batch}.json`);
  }
}
