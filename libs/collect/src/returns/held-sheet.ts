import { isRowId, JobError, MOST_FORM_CELLS, text } from '#contract';
import { type Row, type Sheet, shownText, visibleText } from '#workbook';

const MOST_CELLS = 1.5 * MOST_FORM_CELLS;

/** A sheet whose rows are all in memory. */
export interface HeldSheet {
  name: string;
  rows: Row[];
  /** The column with the most row ids, or 0. */
  idColumn: number;
}

export const idIn = ({ cells }: Row, column: number): string => visibleText(shownText(cells[column - 1]));

export async function hold(sheets: readonly Sheet[], signal: AbortSignal): Promise<HeldSheet[]> {
  const held: HeldSheet[] = [];
  let cells = 0;
  for (const sheet of sheets) {
    const rows: Row[] = [];
    for await (const batch of sheet.rows()) {
      for (const row of batch.rows) cells += rows[rows.push(row) - 1].cells.length;
      if (cells > MOST_CELLS) throw new JobError('limit_exceeded', text('return_too_large', { cells: MOST_CELLS }));
      signal.throwIfAborted();
    }
    held.push({ name: sheet.name, rows, idColumn: idColumnOf(rows) });
  }
  return held;
}

function idColumnOf(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) {
    for (let at = 0; at < cells.length; at++) {
      const value = cells[at]?.value;
      if (typeof value === 'string' && isRowId(value.trim())) counts.set(at + 1, (counts.get(at + 1) ?? 0) + 1);
    }
  }
  // A part that is split again to be filled in has two such columns, and the later one is the later round's.
  return [...counts].sort(([one, few], [other, many]) => many - few || other - one).at(0)?.[0] ?? 0;
}
