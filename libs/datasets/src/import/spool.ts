import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { type JobContext, JobError, loadAhead, text } from '#contract';
import type { CheckedRow } from './checked-row.js';

/** A batch is one transaction, for which everyone else on the embedded database waits. */
const BATCH = { rows: 2000, characters: 1_000_000 };

function charactersOf({ values, typed, others, errors }: CheckedRow): number {
  const rest = (typed ?? others ?? errors) ? JSON.stringify([typed, others, errors]) : '';
  return values.reduce((sum, value) => sum + (value?.length ?? 0), rest.length);
}

/** The checked rows, on disk in batches until they are written. */
export class Spool {
  rows = 0;
  private bytes = 0;
  private batches = 0;
  private filling: CheckedRow[] = [];
  private characters = 0;

  constructor(private readonly context: Pick<JobContext, 'workFolder' | 'limits'>) {}

  add(row: CheckedRow): void {
    this.rows++;
    this.filling.push(row);
    this.characters += charactersOf(row);
    if (this.filling.length >= BATCH.rows || this.characters >= BATCH.characters) this.endBatch();
  }

  endBatch(): void {
    if (this.filling.length === 0) return;
    // Twice as quick as JSON, whose Chinese text would go to UTF-8 and back.
    const batch = serialize(this.filling);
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
  read(): AsyncGenerator<CheckedRow[]> {
    const load = async (batch: number): Promise<CheckedRow[]> =>
      deserialize(await readFile(this.pathOf(batch))) as CheckedRow[];
    return loadAhead(load, { count: this.batches, ahead: 1 });
  }

  private pathOf(batch: number): string {
    return join(this.context.workFolder, `batch-${batch}`);
  }
}
