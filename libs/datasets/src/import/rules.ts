import type { ImportOptions } from '#contract';
import { ownerOf } from '../records/rights.js';
import { ReferenceGuard } from '../references/guard.js';
import { prospectsOf } from '../references/prospects.js';
import type { CheckedRow } from './checked-row.js';
import { OutdatedRows } from './outdated.js';
import { plannerFor, type Rules } from './plan.js';
import type { ImportRun } from './run.js';

/** What the rows of this run are held to. */
export async function rulesFor(
  { dataset, file, context, saved }: Pick<ImportRun, 'dataset' | 'file' | 'context' | 'saved'>,
  { update_existing, blanks, outdated }: ImportOptions,
): Promise<Rules> {
  const { database, task } = context;
  const { exportedAt, source } = file;
  const owner = await ownerOf(database, task.id);
  const rules: Rules = {
    update_existing,
    blanks,
    hasColumn: dataset.fields.map(({ name }) => source.columns.some(({ field, letter }) => field === name && letter)),
    references: new ReferenceGuard(dataset, owner),
    outdated:
      exportedAt && outdated !== 'overwrite'
        ? await OutdatedRows.of(database, dataset, task.id, exportedAt)
        : undefined,
  };

  async function* unwritten(): AsyncGenerator<CheckedRow[]> {
    for await (const batch of file.batches()) {
      context.signal.throwIfAborted();
      yield batch.filter(({ row }) => row > saved.state.lastRow);
    }
  }
  const plan = plannerFor(dataset, rules);
  const prospects = await prospectsOf(database, dataset, unwritten, async (rows) =>
    (await plan(database, rows)).map(({ outcome }) => outcome !== 'failed'),
  );
  return { ...rules, references: new ReferenceGuard(dataset, owner, prospects) };
}
