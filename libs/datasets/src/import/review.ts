import { ask, type DatabaseJobContext, type ImportReview, text } from '#contract';
import { presentValue } from '../records/present.js';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import type { CheckedFile } from './check-file.js';
import type { Planner, Step } from './plan.js';

/** Updates overwrite something, so a person sees more of them. */
const SAMPLES = { updated: 15, inserted: 5 };

function changeOf(dataset: Definition, step: Step): ImportReview['changes'][number] {
  const [before, after] = step.outcome === 'updated' ? [step.before.values, step.values] : [[], step.checked.values];
  const fields = dataset.fields.flatMap((field, position) => {
    const [old, value] = [before[position] ?? null, after[position]];
    const { name, title } = field;
    return old === value ? [] : [{ name, title, old: presentValue(field, old), new: presentValue(field, value) }];
  });
  const change = step.outcome === 'updated' ? 'update' : 'insert';
  return { row: step.checked.row, key: keyOf(dataset, after), change, fields };
}

/** Stops with what the import would do as of now. */
export async function askToConfirm(
  dataset: Definition,
  file: CheckedFile,
  plan: Planner,
  context: DatabaseJobContext,
): Promise<never> {
  const tally = { inserted: 0, updated: 0, unchanged: 0, failed: 0 };
  const changes: ImportReview['changes'] = [];
  let done = 0;
  for await (const rows of file.batches()) {
    context.signal.throwIfAborted();
    for (const step of await plan(context.database, rows)) {
      const seen = ++tally[step.outcome];
      if (step.outcome !== 'inserted' && step.outcome !== 'updated') continue;
      if (seen <= SAMPLES[step.outcome]) changes.push(changeOf(dataset, step));
    }
    done += rows.length;
    context.progress({ step: 'comparing', phase: text('import_comparing'), unit: 'rows', done, total: file.rows });
  }
  const { failed, ...counts } = tally;
  ask({
    option: 'confirm',
    prompt: text('import_ask_confirm', tally),
    choices: [{ value: true, label: text('import_confirm') }],
    review: { ...counts, failure_count: failed, changes },
  });
}
