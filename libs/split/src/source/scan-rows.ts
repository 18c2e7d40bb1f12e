import { type Area, encloses, type RowScanner, rowScannerFor, type RowValues, type Workbook } from '#workbook';
import type { RowMap } from './row-map.js';

export interface WorkbookReading {
  workbook: Workbook;
  signal: AbortSignal;
}

export interface RowsWanted {
  top?: number;
  bottom?: number;
  /** The columns whose values will be read. */
  columns: (column: number) => boolean;
  /** Asked now and then. */
  isDone?: () => boolean;
}

/** Goes through the rows of a sheet that was surveyed, as a rule without reading the file again. */
export type EachRow = (wanted: RowsWanted, visit: (row: RowValues) => void) => Promise<void>;

/** A pass over a sheet that no part gets, as far as `lastRow`. */
export async function scanRows(
  { workbook, signal }: WorkbookReading,
  path: string,
  lastRow: number,
  visit: (scanner: RowScanner) => void,
): Promise<void> {
  await workbook.strings.load();
  const scanner = rowScannerFor(path);
  for await (const run of workbook.streamOf(path)) {
    signal.throwIfAborted();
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
