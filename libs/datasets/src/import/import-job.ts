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
import { generationsOf } from '../ledger/mending.js';
import { commitAroundRefusals, rowErrorOf } from '../records/refusals.js';
import { requireDataset, lockDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import { checkFile } from './check-file.js';
import type { CheckedRow } from './checked-row.js';
import { correctedBy, tracedTo } from './corrections.js';
import { assumingNew, type Planner, plannerFor } from './plan.js';
import { askToConfirm, holdToReview, type Run } from './review.js';
import { type IsUnshown, reviewsOf } from './shown.js';
import { writeBatch } from './write-batch.js';

/** Rolls back a batch that would write what its review did not show. */
class NotShown extends Error {}

const failing =
  (refusal: RowError): Planner =>
  (_sql, [checked]) =>
    Promise.resolve([{ checked, outcome: 'failed', errors: [refusal] }]);

/** Writes the rows that no earlier attempt has committed. */
async function writeFile(run: Run, isUnshown?: IsUnshown): Promise<Counts> {
  const { dataset, file, plan, context } = run;
  let { saved } = run;
  if (saved.state.lastRow === 0) {
    await context.commit((sql) => note(sql, context.task.id, 'source', file.source).then(() => saved));
  }
  const generations = await generationsOf(context.database, context.task.id);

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
      if (isUnshown && steps.some(isUnshown)) throw new NotShown();
      await writeBatch(sql, dataset, steps, context.task, generations);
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
      if (!(error instanceof NotShown) && !rowErrorOf(error, dataset)) throw error;
      wasRefused = true;
    });
    return !wasRefused;
  };

  report();
  try {
    for await (const batch of file.batches()) {
      const rows = batch.filter(({ row }) => row > saved.state.lastRow);
      if (rows.length === 0 || (await committedAsNew(rows))) continue;
      await commitAroundRefusals(dataset, rows, (some, refusal) => commit(some, refusal ? failing(refusal) : plan));
    }
  } catch (error) {
    if (error instanceof NotShown) return askToConfirm({ ...run, saved }, isUnshown);
    throw error;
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
    const { database, task } = context;
    const dataset = await requireDataset(database, options.dataset);
    let file = await checkFile(dataset, options, context);
    if (file.rows + file.rowsInAlready === 0) throw new JobError('no_data_rows', text('import_no_rows'));
    const corrected = await correctedBy(database, task.id, file, options);
    if (corrected) file = await tracedTo(database, corrected, file, dataset);

    const saved = (context.checkpoint as Checkpoint<Place> | null) ?? {
      result: zeroCounts('inserted', 'updated', 'unchanged'),
      state: { lastRow: 0 },
    };
    const run = { dataset, file, plan: plannerFor(dataset, options, file.source.columns), context, saved };
    const followsReview = corrected !== undefined && (await reviewsOf(database, corrected)) > 0;
    const isReviewed = (options.review ?? followsReview) && file.rows > 0;
    if (isReviewed && !options.confirm) await askToConfirm(run);
    const result = await writeFile(run, isReviewed ? await holdToReview(run) : undefined);
    return outcomeOf(result, messageOf(result, file.rowsInAlready));
  },
};
