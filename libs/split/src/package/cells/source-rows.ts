import { type Area, encloses, RowScanner, SheetStream, type Workbook } from '#workbook';
import type { RowMap } from '../../row-map.js';

/** One more pass over a sheet, as far as `lastRow`. Only a workbook with charts, lists or rules that name values needs it. */
export async function scanRows(
  { workbook, signal }: { workbook: Workbook; signal: AbortSignal },
  part: string,
  lastRow: number,
  visit: (scanner: RowScanner) => void,
): Promise<void> {
  await workbook.strings.load();
  const scanner = new RowScanner(part);
  for await (const run of new SheetStream(workbook.package, part)) {
    signal.throwIfAborted();
    for (scanner.load(run); scanner.next(); visit(scanner)) {
      if (scanner.row > lastRow) return;
    }
  }
}

/** The source row that the top of one of a part's areas came from. */
export const sourceRowOf = (area: Area, rows: RowMap): number =>
  rows.pinned.some((still) => encloses(still, area)) ? area.top : rows.sourceOf(area.top);
