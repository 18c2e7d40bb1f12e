import { ask, type ImportReview, REVIEW_LISTS, type Text, text } from '#contract';
import { forgetList, type Listed } from '../ledger/ledger.js';
import { noteRun, runOf } from '../ledger/listings.js';
import { notesOnKept } from '../missing/delete-missing.js';
import { nameOf, presentValue } from '../records/present.js';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import { fromFloat } from '../values/numbers.js';
import { changedFields, oldValues, type Step } from './plan.js';
import { type ImportRun, unwrittenAmong } from './run.js';
import {
  countUnshownDeletions,
  forgetAllShownBut,
  type IsUnshown,
  noteShown,
  noteShownDeletions,
  recallShown,
  reviewsOf,
} from './shown.js';

/** Updates overwrite something, so a person sees more of them. */
const SAMPLES = { updated: 15, inserted: 5 };

const OUTCOME_OF = { added: 'inserted', changed: 'updated', failing: 'failed' } as const;

/** A file that has lost more than this of its rows is more likely cut short than true. */
const MOST_DELETED_UNASKED = 1 / 5;

export const deletesMuch = ({ survey }: ImportRun): boolean =>
  survey !== undefined && survey.toDelete > survey.stored * MOST_DELETED_UNASKED;

function listedOf(dataset: Definition, step: Step): Listed {
  const { row, values, typed } = step.checked;
  if (step.outcome === 'updated') return { row, values: step.values, old: oldValues(dataset, step) };
  if (step.outcome !== 'failed') return { row, values };
  const entries = values.map((value, at) => typed?.[at] ?? value);
  return { row, values: entries.map((one) => (typeof one === 'number' ? fromFloat(one) : one)), errors: step.errors };
}

function changeOf(dataset: Definition, step: Step): ImportReview['changes'][number] {
  const fields = changedFields(dataset, step).map(({ field, old, value }) => ({
    name: field.name,
    title: field.title,
    old: presentValue(field, old),
    new: presentValue(field, value),
  }));
  const change = step.outcome === 'updated' ? 'update' : 'insert';
  const name = nameOf(dataset, step.outcome === 'updated' ? step.values : step.checked.values);
  return { row: step.checked.row, key: keyOf(dataset, step.checked.values), name, change, fields };
}

/** What the rows that are not yet written would do as of now, batch by batch. */
async function* foreseenSteps(run: ImportRun): AsyncGenerator<Step[]> {
  const { file, plan, context } = run;
  const freed = new Set<string>();
  let done = 0;
  for await (const batch of file.batches()) {
    context.signal.throwIfAborted();
    const rows = unwrittenAmong(run, batch);
    if (rows.length > 0) yield await plan(context.database, rows, freed);
    done += batch.length;
    context.progress({ step: 'comparing', phase: text('import_comparing'), unit: 'rows', done, total: file.rows });
  }
}

/** What has changed since an earlier review. */
export interface News {
  isUnshown?: IsUnshown;
  deletions?: number;
}

/** Stops with what the import would do as of now. Changes that an earlier review did not show come first. */
export async function askToConfirm(run: ImportRun, { isUnshown, deletions }: News = {}): Promise<never> {
  const { dataset, context, saved, survey } = run;
  const { id } = context.task;
  const earlier = await reviewsOf(context.database, id);
  await context.commit(async (sql) => {
    await forgetAllShownBut(sql, id, earlier);
    for (const list of REVIEW_LISTS) await forgetList(sql, id, `listed:${list}`);
    if (survey?.toDelete) await noteShownDeletions(sql, id, earlier + 1, dataset);
    return saved;
  });

  const tally = { inserted: 0, updated: 0, unchanged: 0, failed: 0, differing: 0 };
  const samples = { differing: [] as Step[], others: [] as Step[] };
  for await (const steps of foreseenSteps(run)) {
    await context.commit(async (sql) => {
      await noteShown(sql, id, earlier + 1, dataset, steps);
      for (const list of REVIEW_LISTS) {
        const records = steps
          .filter(({ outcome }) => outcome === OUTCOME_OF[list])
          .map((step) => listedOf(dataset, step));
        await noteRun(sql, id, list, tally[OUTCOME_OF[list]], runOf(dataset, records));
      }
      return saved;
    });
    for (const step of steps) {
      const seen = ++tally[step.outcome];
      if (step.outcome !== 'inserted' && step.outcome !== 'updated') continue;
      if (isUnshown?.(step)) {
        if (++tally.differing <= SAMPLES.updated) samples.differing.push(step);
      } else if (seen <= SAMPLES[step.outcome]) samples.others.push(step);
    }
  }

  const { differing, ...counts } = tally;
  const { inserted, updated, unchanged, failed } = counts;
  const lacking = survey && { missing: survey.missing, deleted: survey.toDelete };
  const forecast = { ...counts, ...lacking };
  const promptFor = (): Text => {
    if (deletions) return text('import_ask_more_deletions', { ...forecast, differing: deletions });
    if (isUnshown)
      return text('import_ask_confirm_again', { ...forecast, differing, written: saved.result.success_count });
    if (deletesMuch(run)) return text('import_ask_mass_deletion', { ...forecast, stored: survey!.stored });
    return text('import_ask_confirm', forecast);
  };
  for (const kept of survey?.missing ? await notesOnKept(context.database, id) : []) context.warn(kept);
  const changes = [...samples.differing, ...samples.others].map((step) => changeOf(dataset, step));
  ask({
    option: 'confirm',
    prompt: promptFor(),
    choices: [{ value: true, label: text('import_confirm') }],
    review: {
      inserted,
      updated,
      unchanged,
      failure_count: failed,
      ...lacking,
      unshown: samples.differing.length,
      changes,
    },
  });
}

/**
 * Asks again if the import would now write something that its last review did not show. Otherwise it gives the test
 * for that, since records may still change while it writes. A confirmation given in advance covers everything.
 */
export async function holdToReview(run: ImportRun): Promise<IsUnshown | undefined> {
  const { database, task } = run.context;
  const review = await reviewsOf(database, task.id);
  if (review === 0) return undefined;
  const deletions = run.survey?.toDelete && (await countUnshownDeletions(database, task.id, review, run.dataset));
  if (deletions) await askToConfirm(run, { deletions });
  const isUnshown = await recallShown(database, task.id, review, run.dataset);
  for await (const steps of foreseenSteps(run)) if (steps.some(isUnshown)) await askToConfirm(run, { isUnshown });
  return isUnshown;
}
