import {
  type Checkpoint,
  type Counts,
  type DatabaseJobContext,
  type ImportOptions,
  type Job,
  JobError,
  type Text,
  text,
} from '#contract';
import { countedOn, outcomeOf, type Place, zeroCounts } from '../ledger/counts.js';
import { note, type RowError } from '../ledger/ledger.js';
import { commitAroundRefusals, rowErrorOf } from '../records/refusals.js';
import { requireDataset, lockDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import type { Definition } from '../schema/definition.js';
import { type CheckedFile, checkFile } from './check-file.js';
import type { CheckedRow } from './checked-row.js';
import { assumingNew, type Planner, plannerFor } from './plan.js';
import { askToConfirm } from './review.js';
import { writeBatch } from './write-batch.js';

const failing =
  (refusal: RowError): Planner =>
  (_sql, [checked]) =>
    Promise.resolve([{ checked, outcome: 'failed', errors: [refusal] }]);

/** Writes the rows that no earlier attempt has committed. */
async function writeFile(
  dataset: Definition,
  file: CheckedFile,
  plan: Planner,
  context: DatabaseJobContext,
): Promise<Counts> {
  let saved =
    (context.checkpoint as Checkpoint<Place> | null) ??
    (await context.commit(async (sql) => {
      await note(sql, context.task.id, 'source', file.source);
      return { result: zeroCounts('inserted', 'updated', 'unchanged'), state: { lastRow: 0 } };
    }));

  const report = (): void => {
    const steps = { done: saved.result.total_count, total: file.rows };
    context.progress({ step: 'writing', phase: text('import_writing', steps), unit: 'rows', ...steps });
  };
  const commit = async (rows: CheckedRow[], planner: Planner): Promise<void> => {
    context.signal.throwIfAborted();
    saved = await context.commit(async (sql) => {
      if (!onlyExtends(dataset, await lockDataset(sql, dataset.name))) {
        throw new JobError('invalid_option', text('import_dataset_changed'));
      }
      const steps = await planner(sql, rows);
      await writeBatch(sql, dataset, steps, context.task);
      const outcomes = steps.map(({ outcome }) => outcome);
      return { result: countedOn(saved.result, outcomes), state: { lastRow: rows[rows.length - 1].row } };
    });
    report();
  };

  // Most files bring only new records. While this one has, looking up its keys would be a sixth of the work.
  let wasRefused = false;
  const committedAsNew = async (rows: CheckedRow[]): Promise<boolean> => {
    const { inserted, success_count } = saved.result;
    if (wasRefused || inserted === 0 || inserted < success_count) return false;
    await commit(rows, assumingNew(dataset, plan)).catch((error: unknown) => {
      if (!rowErrorOf(error, dataset)) throw error;
      wasRefused = true;
    });
    return !wasRefused;
  };

  report();
  for await (const batch of file.batches()) {
    const rows = batch.filter(({ row }) => row > saved.state.lastRow);
    if (rows.length === 0 || (await committedAsNew(rows))) continue;
    await commitAroundRefusals(dataset, rows, (some, refusal) => commit(some, refusal ? failing(refusal) : plan));
  }
  return saved.result;
}

function messageOf(
  { total_count, success_count, failure_count: failed, inserted, updated, unchanged }: Counts,
  earlier: number,
): Text {
  const tally = { inserted, updated, unchanged, failed, earlier };
  if (total_count === 0) return text('import_nothing_left');
  if (failed === 0) return text('import_succeeded', tally);
  return text(success_count > 0 ? 'import_partly_succeeded' : 'import_all_failed', tally);
}

export const importJob: Job<ImportOptions, DatabaseJobContext> = {
  async run(options, context) {
    const dataset = await requireDataset(context.database, options.dataset);
    const file = await checkFile(dataset, options, context);
    if (file.rows + file.rowsInAlready === 0) throw new JobError('no_data_rows', text('import_no_rows'));
    const plan = plannerFor(dataset, options, file.source.columns);
    if (options.review && !options.confirm) await askToConfirm(dataset, file, plan, context);
    const result = await writeFile(dataset, file, plan, context);
    return outcomeOf(result, messageOf(result, file.rowsInAlready));
  },
};
