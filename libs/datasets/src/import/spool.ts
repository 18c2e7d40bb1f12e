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

  /** It reads one batch ahead, so that parsing fills the wait for the database. */
  async *read(): AsyncGenerator<CheckedRow[]> {
    const load = async (batch: number): Promise<CheckedRow[]> =>
      batch < this.batches ? (JSON.parse(await readFile(this.pathOf(batch), 'utf8')) as CheckedRow[]) : [];
    let next = load(0);
    for (let batch = 1; batch <= this.batches; batch++) {
      const rows = await next;
      next = load(batch);
      next.catch(() => undefined); // Its turn to fail may never come.
      yield rows;
    }
  }

  private pathOf(batch: number): string {
    return join(this.context.workFolder, `batch-${batch}.json`);
  }
}
