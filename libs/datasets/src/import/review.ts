import { ask, type Checkpoint, type DatabaseJobContext, type ImportReview, text } from '#contract';
import type { Place } from '../ledger/counts.js';
import { presentValue } from '../records/present.js';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import type { CheckedFile } from './check-file.js';
import { changedFields, type Planner, type Step } from './plan.js';
import { forgetAllShownBut, type IsUnshown, noteShown, recallShown, reviewsOf } from './shown.js';

/** Updates overwrite something, so a person sees more of them. */
const SAMPLES = { updated: 15, inserted: 5 };

/** One run of an import. */
export interface Run {
  dataset: Definition;
  file: CheckedFile;
  plan: Planner;
  context: DatabaseJobContext;
  /** What it last committed. */
  saved: Checkpoint<Place>;
}

function changeOf(dataset: Definition, step: Step): ImportReview['changes'][number] {
  const fields = changedFields(dataset, step).map(({ field, old, value }) => ({
    name: field.name,
    title: field.title,
    old: presentValue(field, old),
    new: presentValue(field, value),
  }));
  const change = step.outcome === 'updated' ? 'update' : 'insert';
  return { row: step.checked.row, key: keyOf(dataset, step.checked.values), change, fields };
}

/** What the rows that are not yet written would do as of now, batch by batch. */
async function* foreseenSteps({ file, plan, context, saved }: Run): AsyncGenerator<Step[]> {
  const freed = new Set<string>();
  let done = 0;
  for await (const batch of file.batches()) {
    context.signal.throwIfAborted();
    const rows = batch.filter(({ row }) => row > saved.state.lastRow);
    if (rows.length > 0) yield await plan(context.database, rows, freed);
    done += batch.length;
    context.progress({ step: 'comparing', phase: text('import_comparing'), unit: 'rows', done, total: file.rows });
  }
}

/** Stops with what the import would do as of now. Changes that an earlier review did not show come first. */
export async function askToConfirm(run: Run, isUnshown?: IsUnshown): Promise<never> {
  const { dataset, context, saved } = run;
  const { id } = context.task;
  const earlier = await reviewsOf(context.database, id);
  await context.commit((sql) => forgetAllShownBut(sql, id, earlier).then(() => saved));

  const tally = { inserted: 0, updated: 0, unchanged: 0, failed: 0, differing: 0 };
  const samples = { differing: [] as Step[], others: [] as Step[] };
  for await (const steps of foreseenSteps(run)) {
    await context.commit((sql) => noteShown(sql, id, earlier + 1, dataset, steps).then(() => saved));
    for (const step of steps) {
      const seen = ++tally[step.outcome];
      if (step.outcome !== 'inserted' && step.outcome !== 'updated') continue;
      if (isUnshown?.(step)) {
        if (++tally.differing <= SAMPLES.updated) samples.differing.push(step);
      } else if (seen <= SAMPLES[step.outcome]) samples.others.push(step);
    }
  }

  const { inserted, updated, unchanged, failed } = tally;
  const changes = [...samples.differing, ...samples.others].map((step) => changeOf(dataset, step));
  ask({
    option: 'confirm',
    prompt: isUnshown
      ? text('import_ask_confirm_again', { ...tally, written: saved.result.success_count })
      : text('import_ask_confirm', { inserted, updated, unchanged, failed }),
    choices: [{ value: true, label: text('import_confirm') }],
    review: { inserted, updated, unchanged, failure_count: failed, changes },
  });
}

/**
 * Asks again if the import would now write something that its last review did not show. Otherwise it gives the test
 * for that, since records may still change while it writes. A confirmation given in advance covers everything.
 */
export async function holdToReview(run: Run): Promise<IsUnshown | undefined> {
  const { database, task } = run.context;
  const review = await reviewsOf(database, task.id);
  if (review === 0) return undefined;
  const isUnshown = await recallShown(database, task.id, review, run.dataset);
  for await (const steps of foreseenSteps(run)) if (steps.some(isUnshown)) await askToConfirm(run, isUnshown);
  return isUnshown;
}
