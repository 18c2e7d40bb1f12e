/** With `fill_in`, each part is made a form once it is written. A split without it is left alone. */
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Form,
  FURTHEST_DUE_DAYS,
  isTooFarOff,
  type JobContext,
  JobError,
  MOST_FORM_CELLS,
  roundDue,
  roundKeptUntil,
  type SplitOptions,
  type StoredRound,
  text,
} from '#contract';
import { Workbook, WorkbookEdit, XlsxSheet } from '#workbook';
import type { Chunks, Destination } from '../plan/destination.js';
import type { Placement, WorkbookPlan } from '../plan/plan-workbook.js';
import { askedColumns } from './asked-columns.js';
import { markSheet } from './mark-sheet.js';
import { RowIds } from './row-ids.js';
import { totalRowsOf } from './total-rows.js';

export function checkDueDate({ due_date, fill_in }: SplitOptions): void {
  if (due_date && !fill_in) throw new JobError('invalid_option', text('due_date_alone'));
  if (due_date && isTooFarOff(due_date))
    throw new JobError('invalid_option', text('due_date_too_far', { days: FURTHEST_DUE_DAYS }));
}

function checkSizes({ books, files }: WorkbookPlan): void {
  const cellsOf = ({ source, rows }: Placement): number =>
    source.table ? rows.rows.length * (source.table.right + 1) : 0;
  const large = books.findIndex((sheets) => sheets.reduce((sum, sheet) => sum + cellsOf(sheet), 0) > MOST_FORM_CELLS);
  if (large >= 0)
    throw new JobError(
      'limit_exceeded',
      text('fill_in_too_large', { file: files[large].file, cells: MOST_FORM_CELLS }),
    );
}

/** Passes the parts on as forms. The outcome gains what is kept of each, and begins a round that outlasts other results. */
export function asForms(
  destination: Destination,
  plan: WorkbookPlan,
  options: SplitOptions,
  { workFolder }: JobContext,
): Destination {
  if (!options.fill_in) return destination;
  checkSizes(plan);
  const asked = askedColumns(plan.split, options);
  const forms: Form[] = [];

  async function formOf(file: number, content: Chunks): Promise<Chunks> {
    const path = join(workFolder, `unmarked-${file}`);
    await writeFile(path, content, { mode: 0o600 });
    const workbook = await Workbook.open(path, Infinity);
    try {
      const [edit, ids] = [new WorkbookEdit(workbook), new RowIds()];
      const styles = await edit.styles();
      forms[file] = { tag: ids.tag, sheets: [] };
      for (const [tab, { source, rows }] of plan.books[file].entries()) {
        const nth = plan.split.findIndex(({ sheet }) => sheet === source.sheet);
        if (nth < 0 || asked[nth].length === 0 || rows.rows.length === 0) continue;
        const sheet = new XlsxSheet(workbook, workbook.sheets[tab]);
        const marking = { edit, styles, ids, sheet, rows, source: plan.split[nth], asked: asked[nth] };
        forms[file].sheets.push(await markSheet(marking));
      }
      return await edit.chunks();
    } finally {
      await workbook.close();
      await rm(path);
    }
  }

  return {
    ...destination,
    async take(written) {
      const contentOf = async (file: number): Promise<Chunks> => formOf(file, await written.contentOf(file));
      const outcome = await destination.take({ ...written, contentOf });
      const round: StoredRound = { ...roundDue(options.due_date), closed: false };
      // The parts' passwords are read from the upload again when protected files come back.
      const keepsPassword = outcome.parts.some(({ encrypted }) => encrypted);
      const kept = { until: roundKeptUntil(options.due_date), keepsPassword };
      return { ...outcome, kept, lists: { ...outcome.lists, forms, totals: totalRowsOf(plan.split), round: [round] } };
    },
  };
}
