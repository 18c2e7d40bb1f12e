import { ask, type JobContext, JobError, type SplitOptions, text } from '#contract';
import { type Area, cellArea, encloses, formatArea } from '#workbook';
import type { SourceCell, SourceRow } from '../source-row.js';
import type { SplitSheet } from '../source-sheet.js';
import { MOST_FRAME_CELLS, readRows } from './read-rows.js';
import { findSurroundings, type Surrounding } from './surroundings.js';

const AREAS_IN_QUESTION = 50;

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
    const isCleared = ({ row, column }: SourceCell): boolean =>
      cleared.some((area) => encloses(area, cellArea(row, column)));
    for (const row of rows.toSorted((one, other) => one.row - other.row)) {
      const known = this.rows.get(row.row)?.cells ?? [];
      const added = row.cells.filter((cell) => !isCleared(cell) && !known.some(({ column }) => column === cell.column));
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

interface Outside {
  sheet: SplitSheet;
  rows: SourceRow[];
  surroundings: Surrounding[];
  /** Beside the table. They stay without a question. */
  totals: Surrounding[];
}

async function readOutside(sheet: SplitSheet, options: SplitOptions): Promise<Outside> {
  const { body, header } = sheet.table;
  const above = await readRows(sheet, { top: 1, bottom: body.first - 1 });
  if (above.overflow && above.overflow.top <= header.bottom) throw tooMuchAround(sheet);
  const below = await readRows(sheet, {
    top: body.last + 1,
    bottom: options.footer === 'drop' ? 0 : sheet.runs.lastRow,
  });
  const found = await findSurroundings(sheet, { above, below });
  return {
    sheet,
    rows: [...above.rows, ...below.rows],
    surroundings: found.filter(({ isTotals }) => !isTotals),
    totals: found.filter(({ isTotals }) => isTotals),
  };
}

const tooMuchAround = ({ name }: SplitSheet): JobError =>
  new JobError('limit_exceeded', text('limit_surroundings', { sheet: name, cells: MOST_FRAME_CELLS }));

/** Gives each sheet that is split its frame. Asks about `surroundings` if there are any. */
export async function frameTables(
  sheets: readonly SplitSheet[],
  options: SplitOptions,
  context: JobContext,
): Promise<void> {
  const outsides: Outside[] = [];
  for (const sheet of sheets) outsides.push(await readOutside(sheet, options));
  const areas = outsides.flatMap(({ sheet, surroundings }) =>
    surroundings.map(({ area, sample }) => ({ sheet: sheet.name, range: formatArea(area), sample })),
  );
  const ranges = areas.map(({ sheet, range }) => (outsides.length > 1 ? `${sheet}!${range}` : range));
  const keeps = options.surroundings === 'keep';

  if (areas.length > 0 && !options.surroundings) {
    ask({
      option: 'surroundings',
      prompt: text('ask_surroundings', { ranges: ranges.slice(0, AREAS_IN_QUESTION) }),
      choices: [
        { value: 'drop', label: text('choice_drop_surroundings') },
        { value: 'keep', label: text('choice_keep_surroundings') },
      ],
      areas: areas.slice(0, AREAS_IN_QUESTION),
    });
  }
  if (areas.length > 0) {
    context.warn(
      text(keeps ? 'surroundings_kept' : 'surroundings_dropped', { ranges: ranges.slice(0, AREAS_IN_QUESTION) }),
    );
  }

  for (const outside of outsides) settleFrame(outside, options);
}

function settleFrame({ sheet, rows, surroundings, totals }: Outside, options: SplitOptions): void {
  const { body } = sheet.table;
  const areasOf = (some: Surrounding[]): Area[] => some.map(({ area }) => area);
  const [kept, dropped] = options.surroundings === 'keep' ? [surroundings, []] : [[], surroundings];
  if (kept.some(({ overflows }) => overflows)) throw tooMuchAround(sheet);
  for (const { area, beside } of [...surroundings, ...totals]) if (beside) body.disregard(area);
  const dealt = {
    first: body.first,
    last: options.footer === 'drop' ? Math.max(body.last, sheet.runs.lastRow) : body.last,
  };
  const pinned = [...kept, ...totals].filter(({ beside }) => beside);
  const pinnedRows = pinned.flatMap(({ beside = [] }) => beside);
  sheet.surroundings = areasOf(kept);
  sheet.frame = new Frame([...rows, ...pinnedRows], dealt, areasOf(dropped), areasOf(pinned));
}
