/** Which rows are records, for a reader that keeps them all. In doubt a row is one, and may fail where a person sees it. */
import { ask, JobError, text } from '#contract';
import type { Input } from '#workbook';
import { previewOf } from './preview.js';
import type { Block, Role, TableMap } from './table.js';

const ROWS_NAMED = 20;
const TEXTS_QUOTED = 5;

export const RECORD_ROLES: readonly Role[] = ['data', 'stray'];

/** Stops where taking the rows, or leaving them, could store the wrong records. */
export async function confirmRows(input: Input, table: TableMap): Promise<void> {
  const { blocks, body, firstRow, lastRow } = table;
  const below = blocks.filter(
    ({ area, isBeside }) => !isBeside && area.top >= firstRow && area.top <= (lastRow ?? area.top),
  );
  // Read by the first header, the second list would put its values in the wrong fields.
  const reordered = below.find(({ kind }) => kind === 'reordered');
  if (reordered) throw new JobError('unreadable_file', text('import_other_header', { row: reordered.area.top }));
  if (lastRow) return;

  const ending = below.filter(({ area }) => area.top > body.bottom);
  const lastOf = (some: Block[], kind: Block['kind']): number =>
    some.findLast((block) => block.kind === kind)?.area.bottom ?? 0;
  const doubt = ending.find(
    ({ kind, area }) => kind === 'table' || (kind === 'total' && area.top > lastOf(ending, 'records')),
  );
  if (!doubt) return;
  const { area, kind, spots } = doubt;
  const texts = spots
    .filter(({ row }) => row === area.top)
    .slice(0, TEXTS_QUOTED)
    .map((spot) => spot.text.slice(0, 40));
  const before = Math.max(body.bottom, firstRow, lastOf(ending.slice(0, ending.indexOf(doubt)), 'records'));
  const end = Math.max(area.bottom, lastOf(ending, 'table'));
  ask({
    option: 'last_row',
    prompt: text(kind === 'table' ? 'ask_table_end' : 'ask_last_is_total', { row: area.top, texts }),
    choices: [
      { value: before, label: text('choice_ends_at', { row: before }) },
      { value: end, label: text('choice_goes_on_to', { row: end }) },
    ],
    preview: await previewOf(input, table),
  });
}

/** The rows below the header that hold something and are no records. */
export function rowsLeftOut(table: TableMap): { rows: number[]; more: number } {
  const leftOut = { rows: [] as number[], more: 0 };
  for (const { role, top, bottom } of table.runs()) {
    if (role === 'empty' || RECORD_ROLES.includes(role)) continue;
    for (let row = Math.max(top, table.firstRow); row <= Math.min(bottom, table.lastRow ?? bottom); row++) {
      if (leftOut.rows.length < ROWS_NAMED) leftOut.rows.push(row);
      else leftOut.more++;
    }
  }
  return leftOut;
}
