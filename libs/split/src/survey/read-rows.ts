import type { Span } from '#table';
import type { Workbook } from '#workbook';
import type { SheetFormulas } from '../source/formulas/sheet-formulas.js';
import { type SourceRow, sourceRowAt } from '../source/source-row.js';
import type { SheetRuns } from './sheet-runs.js';

/** Rows outside the table are held as objects and written anew for every part, so there is a limit to them. */
export const MOST_FRAME_CELLS = 100_000;
/** Formats are often applied far beyond the data. So many empty rows are kept after the last value. */
const MOST_EMPTY_ROWS = 200;

export interface RowsRead {
  rows: SourceRow[];
  /** The rows that were not read because of the limit. */
  overflow?: Span;
}

export interface RowSource {
  workbook: Workbook;
  runs: SheetRuns;
  formulas: SheetFormulas;
}

/** Reads some rows as objects, with only the cells that `wants` picks. */
export async function readRows(
  { workbook, runs, formulas }: RowSource,
  span: Span,
  wants: (row: number, column: number) => boolean = () => true,
): Promise<RowsRead> {
  const read: RowsRead = { rows: [] };
  let [cells, emptyRows] = [0, 0];
  if (span.top > span.bottom) return read;
  await runs.passOver([span], (scanner) => {
    while (scanner.next()) {
      if (scanner.row < span.top || scanner.row > span.bottom) continue;
      emptyRows = scanner.filledCount + scanner.formulaCount > 0 ? 0 : emptyRows + 1;
      if (emptyRows > MOST_EMPTY_ROWS || (emptyRows > 0 && cells > MOST_FRAME_CELLS / 2)) continue;
      if (cells > MOST_FRAME_CELLS) {
        read.overflow = { top: read.overflow?.top ?? scanner.row, bottom: scanner.row };
        continue;
      }
      const row = sourceRowAt(scanner, workbook, formulas, (column) => wants(scanner.row, column));
      if (row.cells.length > 0 || scanner.cellCount === 0) read.rows.push(row);
      cells += row.cells.length;
    }
  });
  return read;
}
