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
import { deleteMissing, notesOnKept } from '../missing/delete-missing.js';
import { surveyMissing } from '../missing/survey.js';
import { databaseNow } from '../records/read-records.js';
import { commitAroundRefusals, rowErrorOf } from '../records/refusals.js';
import { rowsToWriteFirst, settleProspects } from '../references/named-first.js';
import { requireDataset } from '../schema/catalog.js';
import { checkFile } from './check-file.js';
import type { CheckedRow } from './checked-row.js';
import { correctedBy, tracedTo } from './corrections.js';
import { assumingNew, blanksIgnored, type Planner, plannerFor } from './plan.js';
import { askToConfirm, deletesMuch, holdToReview } from './review.js';
import { rulesFor } from './rules.js';
import { type ImportRun, lockAsChecked, recallEarly, unwrittenAmong, unwrittenBatches } from './run.js';
import { type IsUnshown, reviewsOf } from './shown.js';
import { writeBatch } from './write-batch.js';

/** Rolls back a batch that would write what its review did not show. */
class NotShown extends Error {}

const failing =
  (refusal: RowError): Planner =>
  (_sql, [checked]) =>
    Promise.resolve([{ checked, outcome: 'failed', errors: [refusal] }]);

/** Writes the rows that no earlier attempt has committed. */
async function writeFile(run: ImportRun, isUnshown?: IsUnshown): Promise<Checkpoint<Place>> {
  const { dataset, file, rules, prospects, plan, context, early } = run;
  let { saved } = run;
  if (saved.result.total_count === 0) {
    await context.commit((sql) => note(sql, context.task.id, 'source', file.source).then(() => saved));
  }
  const generations = await generationsOf(context.database, context.task.id);

  const report = (): void => {
    const steps = { done: saved.result.total_count, total: file.rows };
    context.progress({ step: 'writing', phase: text('import_writing', steps), unit: 'rows', ...steps });
  };
  const commit = async (rows: CheckedRow[], planner: Planner, isEarly: boolean): Promise<void> => {
    context.signal.throwIfAborted();
    saved = await context.commit(async (sql) => {
      await lockAsChecked(sql, dataset);
      const steps = await planner(sql, rows);
      if (isUnshown && steps.some(isUnshown)) throw new NotShown();
      if (isEarly) steps.sort((one, other) => one.checked.row - other.checked.row);
      await writeBatch(sql, dataset, steps, context.task, generations, isEarly || early.size > 0);
      if (isEarly)
        await note(
          sql,
          context.task.id,
          'early',
          rows.map(({ row }) => row),
          steps[0].checked.row,
        );
      const outcomes = steps.map(({ outcome }) => outcome);
      const result = countedOn(saved.result, outcomes);
      if (rules.update_existing) {
        const earlier = result.blanks_ignored ?? 0;
        result.blanks_ignored = steps.reduce((sum, step) => sum + blanksIgnored(dataset, rules, step), earlier);
      }
      return { result, state: isEarly ? saved.state : { lastRow: rows[rows.length - 1].row } };
    });
    if (isEarly) for (const { row } of rows) early.add(row);
    settleProspects(dataset, prospects, rows);
    report();
  };

  // Most files bring only new records. While this one has, looking up its keys would be a sixth of the work.
  let wasRefused = false;
  const committedAsNew = async (rows: CheckedRow[], isEarly: boolean): Promise<boolean> => {
    const { inserted, success_count } = saved.result;
    if (wasRefused || inserted === 0 || inserted < success_count) return false;
    await commit(rows, assumingNew(dataset, rules, plan), isEarly).catch((error: unknown) => {
      if (!(error instanceof NotShown) && !rowErrorOf(error, dataset)) throw error;
      wasRefused = true;
    });
    return !wasRefused;
  };

  const commitAll = async (rows: CheckedRow[], isEarly: boolean): Promise<void> => {
    if (rows.length === 0 || (await committedAsNew(rows, isEarly))) return;
    await commitAroundRefusals(dataset, rows, (some, refusal) =>
      commit(some, refusal ? failing(refusal) : plan, isEarly),
    );
  };

  report();
  let lastRow = 0;
  try {
    for (const rows of await rowsToWriteFirst(prospects, () => unwrittenBatches(run))) await commitAll(rows, true);
    for await (const batch of file.batches()) {
      await commitAll(unwrittenAmong(run, batch), false);
      lastRow = batch[batch.length - 1].row;
    }
  } catch (error) {
    if (error instanceof NotShown) return askToConfirm({ ...run, saved }, { isUnshown });
    throw error;
  }
  // The last rows may have been written first.
  return { ...saved, state: { lastRow: Math.max(lastRow, saved.state.lastRow) } };
}

function messageOf(
  { total_count, success_count, failure_count: failed, inserted, updated, unchanged, missing, deleted }: Counts,
  earlier: number,
): Text {
  const tally = { inserted, updated, unchanged, failed, earlier, missing, deleted };
  if (total_count === 0) return deleted ? text('import_only_missing', tally) : text('import_nothing_left');
  if (failed === 0) return text('import_succeeded', tally);
  return text(success_count > 0 ? 'import_partly_succeeded' : 'import_all_failed', tally);
}

/** The counts once the records that the file lacks are dealt with. */
async function settleMissing(run: ImportRun): Promise<Counts> {
  const { file, context, saved, survey } = run;
  if (!survey) return saved.result;
  // A file of which nothing gets in is more likely the wrong file than the whole list.
  const isTrusted = saved.result.success_count + file.rowsInAlready > 0;
  if (!isTrusted && survey.toDelete > 0) context.warn(text('missing_no_row_in'));
  const result = isTrusted ? await deleteMissing(run) : saved.result;
  for (const kept of survey.missing ? await notesOnKept(context.database, context.task.id) : []) context.warn(kept);
  return { missing: survey.missing, deleted: 0, ...result };
}

export const importJob: Job<ImportOptions, DatabaseJobContext> = {
  async run(options, context) {
    const { database, task } = context;
    const dataset = await requireDataset(database, options.dataset);
    const startedAt = await databaseNow(database);
    let file = await checkFile(dataset, options, context);
    if (file.rows + file.rowsInAlready === 0 && !file.hasDismissedRows)
      throw new JobError('no_data_rows', text('import_no_rows'));
    const corrected = await correctedBy(database, task.id, file, options);
    if (corrected) file = await tracedTo(database, corrected, file, dataset);

    const saved = (context.checkpoint as Checkpoint<Place> | null) ?? {
      result: zeroCounts('inserted', 'updated', 'unchanged'),
      state: { lastRow: 0 },
    };
    const standing = { dataset, file, context, saved, early: await recallEarly(context) };
    const heldTo = await rulesFor(standing, options);
    const run: ImportRun = { ...standing, ...heldTo, plan: plannerFor(dataset, heldTo.rules) };
    run.survey = await surveyMissing(run, options, startedAt);
    const deletes = Boolean(run.survey?.toDelete);

    const followsReview = corrected !== undefined && (await reviewsOf(database, corrected)) > 0;
    const isReviewed = (options.review ?? followsReview) && (file.rows > 0 || deletes);
    if ((isReviewed || deletesMuch(run)) && !options.confirm) await askToConfirm(run);
    if (!saved.state.isFinal)
      run.saved = await writeFile(run, isReviewed || deletes ? await holdToReview(run) : undefined);
    const result = await settleMissing(run);
    return outcomeOf(result, messageOf(result, file.rowsInAlready));
  },
};
