import { type JobContext, JobError, type SplitOptions, text } from '#contract';
import { type Area, cellArea, encloses } from '#workbook';
import { type Surroundings, settleSurroundings } from '../plan/surroundings.js';
import type { SourceCell, SourceRow } from '../source-row.js';
import type { SplitSheet } from '../source-sheet.js';
import { MOST_FRAME_CELLS, readRows } from './read-rows.js';

/** What goes to every part of a sheet: titles, header, footer, and the surroundings that were kept. */
export class Frame {
  /** In order. Of a row beside which something is pinned, it has only those cells. */
  readonly rows = new Map<number, SourceRow>();

  constructor(
    rows: readonly SourceRow[] = [],
    /** The rows that are dealt out. They reach to the sheet's end when the footer is dropped. */
    readonly dealt = { first: 1, last: 0 },
    /** Surroundings that were dropped. Their rows remain, empty. */
    readonly cleared: readonly Area[] = [],
    /** Surroundings beside the table that were kept. They stay in place while its rows move. */
    readonly pinned: readonly Area[] = [],
  ) {
    for (const row of rows.toSorted((one, other) => one.row - other.row)) {
      const known = this.rows.get(row.row)?.cells ?? [];
      const added = row.cells.filter((cell) => !known.some(({ column }) => column === cell.column));
      this.rows.set(row.row, { ...row, cells: [...known, ...added].sort((one, other) => one.column - other.column) });
    }
  }

  cellAt(row: number, column: number): SourceCell | undefined {
    return this.rows.get(row)?.cells.find((cell) => cell.column === column);
  }

  isPinned(area: Area): boolean {
    return this.pinned.some((pinned) => encloses(pinned, area));
  }
}

/** Gives each sheet that is split its frame. Asks about `surroundings` if there are any. */
export async function frameTables(
  sheets: readonly SplitSheet[],
  options: SplitOptions,
  context: JobContext,
): Promise<void> {
  const settled = settleSurroundings(
    sheets.map(({ table }) => table),
    options,
    context,
  );
  for (const [nth, sheet] of sheets.entries()) {
    sheet.surroundings = settled[nth].kept;
    sheet.frame = await readFrame(sheet, settled[nth], options);
  }
}

async function readFrame(sheet: SplitSheet, { cleared, pinned }: Surroundings, options: SplitOptions): Promise<Frame> {
  const { body } = sheet.table;
  const last = options.footer === 'drop' ? Math.max(body.bottom, sheet.runs.lastRow) : body.bottom;
  const stays = (row: number, column: number): boolean =>
    !cleared.some((area) => encloses(area, cellArea(row, column)));
  const read = [
    await readRows(sheet, { top: 1, bottom: body.top - 1 }, stays),
    await readRows(sheet, { top: last + 1, bottom: sheet.runs.lastRow }, stays),
  ];
  for (const area of pinned)
    read.push(await readRows(sheet, area, (_, column) => area.left <= column && column <= area.right));
  if (read.some(({ overflow }) => overflow))
    throw new JobError('limit_exceeded', text('limit_surroundings', { sheet: sheet.name, cells: MOST_FRAME_CELLS }));
  return new Frame(
    read.flatMap(({ rows }) => rows),
    { first: body.top, last },
    cleared,
    pinned,
  );
}
