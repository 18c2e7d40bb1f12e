import { type Checkpoint, type DatabaseJobContext, JobError, type Sql, text } from '#contract';
import type { Place } from '../ledger/counts.js';
import { type MissingSurvey, recallAll } from '../ledger/ledger.js';
import type { Prospects } from '../references/guard.js';
import { lockDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import type { Definition } from '../schema/definition.js';
import type { CheckedFile } from './check-file.js';
import type { CheckedRow } from './checked-row.js';
import type { OutdatedRows } from './outdated.js';
import type { Planner, Rules } from './plan.js';

/** One run of an import. */
export interface ImportRun {
  dataset: Definition;
  file: CheckedFile;
  rules: Rules;
  prospects: Prospects;
  /** Only for an export. The rules lack it where the import is to overwrite. */
  outdated?: OutdatedRows;
  plan: Planner;
  context: DatabaseJobContext;
  /** What it last committed. */
  saved: Checkpoint<Place>;
  /** The rows that it has committed out of their turn. */
  early: Set<number>;
  /** Only in an update. */
  survey?: MissingSurvey;
}

const EARLY_BATCHES_AT_ONCE = 50;

export async function recallEarly({ database, task }: DatabaseJobContext): Promise<Set<number>> {
  const early = new Set<number>();
  for await (const { item } of recallAll(database, task.id, 'early', EARLY_BATCHES_AT_ONCE)) {
    for (const row of item) early.add(row);
  }
  return early;
}

type Standing = Pick<ImportRun, 'file' | 'context' | 'saved' | 'early'>;

export const unwrittenAmong = ({ saved, early }: Standing, rows: CheckedRow[]): CheckedRow[] =>
  rows.filter(({ row }) => row > saved.state.lastRow && !early.has(row));

export async function* unwrittenBatches(run: Standing): AsyncGenerator<CheckedRow[]> {
  for await (const batch of run.file.batches()) {
    run.context.signal.throwIfAborted();
    yield unwrittenAmong(run, batch);
  }
}

/** Takes the dataset's lock, and gives its definition, unless its rules are no longer those that the file was checked by. */
export async function lockAsChecked(sql: Sql, dataset: Definition): Promise<Definition> {
  const current = await lockDataset(sql, dataset.name);
  if (!onlyExtends(dataset, current)) throw new JobError('invalid_option', text('import_dataset_changed'));
  return current;
}
