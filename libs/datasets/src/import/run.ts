import { type Checkpoint, type DatabaseJobContext, JobError, type Sql, text } from '#contract';
import type { Place } from '../ledger/counts.js';
import type { MissingSurvey } from '../ledger/ledger.js';
import { lockDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import type { Definition } from '../schema/definition.js';
import type { CheckedFile } from './check-file.js';
import type { Planner, Rules } from './plan.js';

/** One run of an import. */
export interface ImportRun {
  dataset: Definition;
  file: CheckedFile;
  rules: Rules;
  plan: Planner;
  context: DatabaseJobContext;
  /** What it last committed. */
  saved: Checkpoint<Place>;
  /** Only in an update. */
  survey?: MissingSurvey;
}

/** Takes the dataset's lock, and gives its definition, unless its rules are no longer those that the file was checked by. */
export async function lockAsChecked(sql: Sql, dataset: Definition): Promise<Definition> {
  const current = await lockDataset(sql, dataset.name);
  if (!onlyExtends(dataset, current)) throw new JobError('invalid_option', text('import_dataset_changed'));
  return current;
}
