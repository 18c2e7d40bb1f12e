import type { ImportOptions } from '#contract';
import { ownerOf } from '../records/rights.js';
import { ReferenceGuard } from '../references/guard.js';
import { prospectsOf } from '../references/prospects.js';
import { OutdatedRows } from './outdated.js';
import { plannerFor, type Rules } from './plan.js';
import { type ImportRun, unwrittenBatches } from './run.js';

/** What the rows of this run are held to. */
export async function rulesFor(
  run: Pick<ImportRun, 'dataset' | 'file' | 'context' | 'saved' | 'early'>,
  options: ImportOptions,
): Promise<Pick<ImportRun, 'rules' | 'prospects' | 'outdated'>> {
  const { dataset, file } = run;
  const { database, task } = run.context;
  const { columns } = file.source;
  const owner = await ownerOf(database, task.id);
  const outdated = file.exported && (await OutdatedRows.of(database, dataset, task.id, file.exported));
  const rules: Rules = {
    update_existing: options.update_existing,
    blanks: options.blanks,
    hasColumn: dataset.fields.map(({ name }) => columns.some(({ field, letter }) => field === name && letter)),
    references: new ReferenceGuard(dataset, owner),
    outdated: options.outdated === 'overwrite' ? undefined : outdated,
  };

  const plan = plannerFor(dataset, rules);
  const prospects = await prospectsOf(
    database,
    dataset,
    () => unwrittenBatches(run),
    async (rows) => (await plan(database, rows)).map(({ outcome }) => outcome !== 'failed'),
  );
  return { rules: { ...rules, references: new ReferenceGuard(dataset, owner, prospects) }, prospects, outdated };
}
