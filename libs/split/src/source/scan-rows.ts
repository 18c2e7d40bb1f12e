import { type Area, encloses, type RowScanner, rowScannerFor, type Workbook } from '#workbook';
import type { RowMap } from './row-map.js';

export interface WorkbookReading {
  workbook: Workbook;
  signal: AbortSignal;
}

/** One more pass over a sheet, as far as `lastRow`. Only charts, filters, lists and the like need one. */
export async function scanRows(
  { workbook, signal }: WorkbookReading,
  path: string,
  lastRow: number,
  visit: (scanner: RowScanner) => void,
  isDone?: () => boolean,
): Promise<void> {
  await workbook.strings.load();
  const scanner = rowScannerFor(path);
  for await (const run of workbook.streamOf(path)) {
    signal.throwIfAborted();
    if (isDone?.()) return;
    for (scanner.load(run); scanner.next(); visit(scanner)) {
      if (scanner.row > lastRow) return;
    }
  }
}

/** The source row that the top of one of a part's areas came from. */
export const sourceRowOf = (area: Area, rows: RowMap): number =>
  rows.pinned.some((still) => encloses(still, area)) ? area.top : rows.sourceOf(area.top);

/** The sheet is not split, and every part has all of it. */
export const isKeptWhole = (rows: RowMap): boolean => rows.last < rows.first;
