import { type HiddenColumn, type JobContext, JobError, type SplitOptions, text } from '#contract';
import type { Span } from '#table';
import { type Area, cellArea, encloses, escapeText, overlaps } from '#workbook';
import { definedNames } from '../source/defined-names.js';
import { placeholderOf } from '../source/excel-tables.js';
import type { Read } from '../source/formulas/reads.js';
import { pivotAreasOf } from '../source/pivots/pivot-tables.js';
import type { RowMap } from '../source/row-map.js';
import type { SourceCell, SourceRow } from '../source/source-row.js';
import { MOST_FRAME_CELLS, readRows } from '../survey/read-rows.js';
import type { SurveyedPivot } from '../survey/survey-summary.js';
import type { KeptSheet, SurveyedSheet, SurveyedTable } from '../survey/survey-workbook.js';
import type { Survey } from '../survey/survey.js';
import { type Columns, settleColumns, withHiddenColumns } from './columns.js';
import type { RowsFound } from './lookups.js';
import type { Labelling } from './summaries/strips.js';
import { settleSurroundings, type Surroundings } from './surroundings.js';

/** What goes to every part of a sheet: titles, header, footer, and the surroundings that were kept. */
export class Frame {
  /** In order. Of a row beside which something is pinned, it has only those cells. */
  readonly rows: ReadonlyMap<number, SourceRow>;
  private readonly lastRow: number;

  constructor(
    rows: readonly SourceRow[] = [],
    /** The rows that are dealt out. They reach to the sheet's end when the footer is dropped. */
    readonly dealt = { first: 1, last: 0 },
    /** Surroundings and columns that were dropped. Their rows remain, empty. */
    readonly cleared: readonly Area[] = [],
    /** Surroundings beside the table that were kept. They stay in place while its rows move. */
    readonly pinned: readonly Area[] = [],
    private readonly columns: Columns['bySheet'][number] = { dropped: [], emptied: [] },
  ) {
    const byNumber = new Map<number, SourceRow>();
    this.rows = byNumber;
    this.lastRow = rows.reduce((last, { row }) => Math.max(last, row), 0);
    for (const row of rows.toSorted((one, other) => one.row - other.row)) {
      const known = byNumber.get(row.row)?.cells ?? [];
      const added = row.cells.filter((cell) => !known.some(({ column }) => column === cell.column));
      byNumber.set(row.row, { ...row, cells: [...known, ...added].sort((one, other) => one.column - other.column) });
    }
  }

  get cells(): SourceCell[] {
    return [...this.rows.values()].flatMap(({ cells }) => cells);
  }

  get dropped(): readonly number[] {
    return this.columns.dropped;
  }

  /** Those of `cleared` that lie in dropped columns. */
  get emptied(): readonly Area[] {
    return this.columns.emptied;
  }

  /** A copy in which some cells are replaced. */
  with(replaced: ReadonlyMap<SourceCell, SourceCell>): Frame {
    const rows = [...this.rows.values()].map((row) => ({
      ...row,
      cells: row.cells.map((cell) => replaced.get(cell) ?? cell),
    }));
    return new Frame(rows, this.dealt, this.cleared, this.pinned, this.columns);
  }

  cellsIn({ top, left, bottom, right }: Area): SourceCell[] {
    const isFew = bottom - top < this.rows.size;
    const numbers = isFew ? Array.from({ length: bottom - top + 1 }, (_, at) => top + at) : [...this.rows.keys()];
    return numbers
      .flatMap((row) => (top <= row && row <= bottom ? (this.rows.get(row)?.cells ?? []) : []))
      .filter(({ column }) => left <= column && column <= right);
  }

  /** Those of its rows in a span that a part has, in a time that goes by the fewer of the two. */
  rowsIn({ top, bottom }: Span, rows: RowMap): SourceRow[] {
    const [from, to] = [rows.countUpTo(top - 1) + 1, rows.countUpTo(Math.min(bottom, this.lastRow))];
    if (to - from >= this.rows.size)
      return [...this.rows.values()].filter(({ row }) => top <= row && row <= bottom && rows.row(row) !== undefined);
    return Array.from({ length: to - from + 1 }, (_, at) => this.rows.get(rows.sourceOf(from + at)) ?? []).flat();
  }

  cellAt(row: number, column: number): SourceCell | undefined {
    return this.rows.get(row)?.cells.find((cell) => cell.column === column);
  }

  isPinned(area: Area): boolean {
    return this.pinned.some((pinned) => encloses(pinned, area));
  }
}

/** What makes a recomputed sheet differ from part to part, besides its formulas. */
export interface Summary extends Labelling {
  readonly pivots: readonly SurveyedPivot[];
}

/** A sheet that goes into the parts, with its frame. */
export interface FramedSheet extends SurveyedSheet, Pick<SurveyedTable, 'remarks' | 'holdsData'> {
  /** A sheet that is split has the one, a recomputed sheet the other, and one that is kept whole has neither. */
  readonly table?: Survey;
  readonly summary?: Summary;
  readonly rowsFound?: RowsFound;
  readonly frame: Frame;
  /** It is kept whole and is the same in every part, so it is written only once. */
  readonly isCommon: boolean;
}

export interface FramedTable extends SurveyedTable, Pick<FramedSheet, 'frame' | 'isCommon' | 'rowsFound'> {
  /** Those that were kept. */
  readonly surroundings: readonly Area[];
}

export const isKept = ({ table, summary }: FramedSheet): boolean => !table && !summary;

/** Asks about `surroundings` and `hidden_columns` where it must. `pivotSources` are what rebuilt pivot tables read. */
export async function frameTables(
  sheets: readonly SurveyedTable[],
  pivotSources: readonly Read[],
  options: SplitOptions,
  context: JobContext,
): Promise<{ split: FramedTable[]; hiddenColumns: HiddenColumn[] }> {
  const settled = settleSurroundings(
    sheets.map(({ table }) => table),
    options,
    context,
  );
  const { bySheet, hidden } = settleColumns(sheets, definedNames(sheets[0].workbook), options, context);
  const split: FramedTable[] = [];
  for (const [nth, sheet] of sheets.entries()) {
    const sources = pivotSources.flatMap((read) => (read.sheet === sheet.id ? read.area : []));
    const frame = await readFrame(sheet, withoutPivots(settled[nth], sheet), bySheet[nth], sources, options);
    const layout = withHiddenColumns(sheet.layout, bySheet[nth].dropped);
    split.push({ ...sheet, layout, frame, surroundings: settled[nth].kept, isCommon: false });
  }
  return { split, hiddenColumns: hidden };
}

/** A pivot table beside the table goes with its cells, even where the surroundings are kept. */
function withoutPivots(surroundings: Surroundings, { layout, table }: SurveyedTable): Surroundings {
  const own = { top: table.body.top, bottom: table.body.bottom, left: table.left, right: table.right };
  const areas = pivotAreasOf(layout.pivots.filter(({ area }) => !overlaps(area, own))).filter(
    (area) => !overlaps(area, own),
  );
  return { ...surroundings, cleared: [...surroundings.cleared, ...areas] };
}

/** Of a whole sheet that differs from part to part, all is frame. Its pivot tables go with their cells. */
export function framedWhole({ rows, ...sheet }: KeptSheet): FramedSheet {
  const gone = pivotAreasOf(sheet.layout.pivots);
  const frame = new Frame(rows, undefined, gone, [], { dropped: [], emptied: rows ? gone : [] });
  return { ...sheet, remarks: [], holdsData: () => false, frame, isCommon: !rows };
}

/** A dropped column keeps no cell, except that one of Excel's tables needs a title for it, and so does a pivot table's source. */
function withoutDropped(
  cell: SourceCell,
  { layout }: SurveyedTable,
  emptied: readonly Area[],
  sources: readonly Area[],
): SourceCell[] {
  const here = cellArea(cell.row, cell.column);
  if (!emptied.some((area) => encloses(area, here))) return [cell];
  const table = layout.tables.find(
    ({ area, headerRows }) => headerRows > 0 && encloses({ ...area, bottom: area.top }, here),
  );
  const source = sources.find((area) => encloses({ ...area, bottom: area.top }, here));
  const titled = table ?? (source && { area: source, columns: [] });
  if (!titled) return [];
  const value = placeholderOf(titled, cell.column);
  const stored = `<is><t>${escapeText(value)}</t></is>`;
  const attributes = { s: cell.attributes.s, t: 'inlineStr' };
  return [{ row: cell.row, column: cell.column, attributes, stored, value, shown: { type: 'text', value } }];
}

async function readFrame(
  sheet: SurveyedTable,
  { cleared, pinned }: Surroundings,
  columns: Columns['bySheet'][number],
  pivotSources: readonly Area[],
  options: SplitOptions,
): Promise<Frame> {
  const { body } = sheet.table;
  const last = options.footer === 'drop' ? Math.max(body.bottom, sheet.runs.lastRow) : body.bottom;
  const stays = (row: number, column: number): boolean =>
    !cleared.some((area) => encloses(area, cellArea(row, column)));
  const read = [
    await readRows(sheet, { top: 1, bottom: body.top - 1 }, stays),
    await readRows(sheet, { top: last + 1, bottom: sheet.runs.lastRow }, stays),
  ];
  for (const area of pinned)
    read.push(
      await readRows(sheet, area, (row, column) => area.left <= column && column <= area.right && stays(row, column)),
    );
  if (read.some(({ overflow }) => overflow))
    throw new JobError('limit_exceeded', text('limit_surroundings', { sheet: sheet.name, cells: MOST_FRAME_CELLS }));
  return new Frame(
    read
      .flatMap(({ rows }) => rows)
      .map((row) => ({
        ...row,
        cells: row.cells.flatMap((cell) => withoutDropped(cell, sheet, columns.emptied, pivotSources)),
      })),
    { first: body.top, last },
    [...cleared, ...columns.emptied],
    pinned,
    columns,
  );
}
