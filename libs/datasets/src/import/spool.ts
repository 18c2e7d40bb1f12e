import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { type JobContext, JobError, loadAhead, text } from '#contract';
import type { CheckedRow } from './checked-row.js';

/** A batch is one transaction, for which everyone else on the embedded database waits. */
const BATCH = { rows: 2000, characters: 1_000_000 };

/** Some tens of megabytes. Writing rows out and reading them back takes a tenth of an import. */
const MOST_HELD = { cells: 1_200_000, characters: 10_000_000 };
const CELLS_A_ROW_WEIGHS = 3;

function charactersOf({ values, typed, others, errors }: CheckedRow): number {
  let characters = (typed ?? others ?? errors) ? JSON.stringify([typed, others, errors]).length : 0;
  for (const value of values) characters += value?.length ?? 0;
  return characters;
}

/** The checked rows in batches, until they are written: in memory while they are few, and else all on disk. */
export class Spool {
  rows = 0;
  private filling: CheckedRow[] = [];
  private characters = 0;
  private readonly held: CheckedRow[][] = [];
  private allCharacters = 0;
  private files = 0;
  private bytes = 0;

  /** With the table's `lastRow`, a long one goes to disk from the start, and the heap never grows for it. */
  constructor(
    private readonly context: Pick<JobContext, 'workFolder' | 'limits'>,
    private readonly lastRow = 0,
  ) {}

  add(row: CheckedRow): void {
    this.rows++;
    this.filling.push(row);
    this.characters += charactersOf(row);
    if (this.filling.length >= BATCH.rows || this.characters >= BATCH.characters) this.endBatch();
  }

  endBatch(): void {
    const last = this.filling.at(-1);
    if (!last) return;
    this.held.push(this.filling);
    this.allCharacters += this.characters;
    this.filling = [];
    this.characters = 0;
    // Rows that were passed over count too, since a value from a CSV keeps the text around it alive.
    const cells = Math.max(last.row, this.lastRow) * (last.values.length + CELLS_A_ROW_WEIGHS);
    const mostCharacters = Math.min(MOST_HELD.characters, this.context.limits.expandedBytes / 2);
    if (cells <= MOST_HELD.cells && this.allCharacters <= mostCharacters) return;
    for (const batch of this.held.splice(0)) this.save(batch);
  }

  /** It may give the same objects again. It reads one batch ahead, so that parsing fills the wait for the database. */
  read(): AsyncGenerator<CheckedRow[]> {
    const load = async (batch: number): Promise<CheckedRow[]> =>
      this.held.at(batch) ?? (deserialize(await readFile(this.pathOf(batch))) as CheckedRow[]);
    return loadAhead(load, { count: this.held.length + this.files, ahead: 1 });
  }

  private save(rows: CheckedRow[]): void {
    // Twice as quick as JSON, whose Chinese text would go to UTF-8 and back.
    const batch = serialize(rows);
    const { expandedBytes } = this.context.limits;
    // A small workbook can name one long shared string in a million cells.
    if ((this.bytes += batch.length) > expandedBytes) {
      throw new JobError('limit_exceeded', text('import_too_much_text', { megabytes: expandedBytes / 2 ** 20 }));
    }
    writeFileSync(this.pathOf(this.files++), batch);
  }

  private pathOf(batch: number): string {
    return join(this.context.workFolder, `batch-${batch}`);
  }
}
