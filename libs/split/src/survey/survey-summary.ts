import { JobError, text } from '#contract';
import { cellArea, encloses } from '#workbook';
import { NameIndex } from '../source/defined-names.js';
import type { SheetLayout } from '../source/layout.js';
import { cacheLinkOf, type PivotCache, readPivotCache } from '../source/pivots/pivot-cache.js';
import { pivotAreasOf, type PivotTable } from '../source/pivots/pivot-tables.js';
import { type Recipe, recipeOf } from '../source/pivots/recipe.js';
import type { SourceCell, SourceRow } from '../source/source-row.js';
import { MOST_FRAME_CELLS, readRows, type RowSource } from './read-rows.js';

/** Enough of a pivot table's rows, at each end, to find the look of each kind. */
const ROWS_FOR_LOOKS = 100;

export interface SurveyedPivot extends PivotTable {
  /** Undefined for one that cannot be rebuilt. */
  readonly recipe: Recipe | undefined;
  readonly cachePath: string | undefined;
  /** They give its captions and its looks. None goes into a part as it is. */
  readonly cells: readonly SourceCell[];
}

/** What a recomputed sheet holds. */
export interface SummaryContent {
  /** Without the cells of its pivot tables. */
  readonly rows: readonly SourceRow[];
  readonly pivots: readonly SurveyedPivot[];
}

/** Tells the cells that no pivot table covers. */
export function outsidePivots({ pivots }: SheetLayout): (row: number, column: number) => boolean {
  const areas = pivotAreasOf(pivots);
  return (row, column) => !areas.some((area) => encloses(area, cellArea(row, column)));
}

/** `caches` are by path, since the pivot tables of several sheets may share one. */
export async function readSummary(
  sheet: RowSource & { layout: SheetLayout },
  caches: Map<string, PivotCache>,
): Promise<SummaryContent> {
  const { workbook, layout, runs } = sheet;
  const { rows, overflow } = await readRows(sheet, { top: 1, bottom: runs.lastRow }, outsidePivots(layout));
  if (overflow)
    throw new JobError('limit_exceeded', text('limit_summary', { sheet: layout.sheet.name, cells: MOST_FRAME_CELLS }));

  const pivots: SurveyedPivot[] = [];
  for (const pivot of layout.pivots) {
    const link = await cacheLinkOf(workbook, pivot);
    const cache =
      link && (caches.get(link.path) ?? (await readPivotCache(workbook, link, await NameIndex.read(workbook))));
    if (cache) caches.set(cache.link.path, cache);
    const { area, filterCells } = pivot;
    const isOutside = outsidePivots({ ...layout, pivots: [pivot] });
    const shown = await readRows(
      sheet,
      { top: filterCells.at(0)?.top ?? area.top, bottom: area.bottom },
      (row, column) => Math.min(row - area.top, area.bottom - row) < ROWS_FOR_LOOKS && !isOutside(row, column),
    );
    pivots.push({
      ...pivot,
      cachePath: link?.path,
      recipe: cache && recipeOf(pivot, cache),
      cells: shown.rows.flatMap(({ cells }) => cells),
    });
  }
  return { rows, pivots };
}
