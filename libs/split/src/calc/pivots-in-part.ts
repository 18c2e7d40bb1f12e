/** Rebuilds a recomputed sheet's pivot tables from the cells that its part has. */
import { type Area, areasAround, encloses, overlaps } from '#workbook';
import { cellKey } from '../privacy/outer-cells.js';
import type { Read } from '../source/formulas/reads.js';
import { Unknown, type Value } from '../source/formulas/values.js';
import { dateShiftOf, type PivotCache, TO_LAST_ROW } from '../source/pivots/pivot-cache.js';
import { pivotAreasOf } from '../source/pivots/pivot-tables.js';
import { columnsUsedBy, listedFieldsOf } from '../source/pivots/recipe.js';
import { isFilled } from '../source/source-row.js';
import type { SurveyedPivot } from '../survey/survey-summary.js';
import type { Grid } from './grid.js';
import { type PartCache, partCacheOf } from './pivots/part-cache.js';
import { RebuiltPivot } from './pivots/rebuild.js';
import type { SheetInPart } from './sheet-in-part.js';

type AreaReader = (sheet: SheetInPart, area: Area) => Grid;

function unlessUnknown<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unknown) return undefined;
    throw error;
  }
}

/** The source's cells of a cache, with their header. */
export function cacheAreaOn({ source }: SheetInPart, { area }: Read): Area {
  return area.bottom === TO_LAST_ROW ? { ...area, bottom: source.table?.body.bottom ?? source.runs.lastRow } : area;
}

function cacheIn(part: SheetInPart, cache: PivotCache, read: AreaReader): PartCache | undefined {
  const target = cache.source && part.neighbours.get(cache.source.sheet);
  if (!target) return undefined;
  // Pivot tables on other sheets of the part share it.
  const summaries = [...part.neighbours.values()].filter(({ source }) => source.summary);
  const known = summaries.find(({ caches }) => caches.has(cache));
  if (known) return known.caches.get(cache);

  const area = cacheAreaOn(target, cache.source);
  if (!target.rows.row(area.top) || target.rows.countUpTo(area.bottom) === target.rows.countUpTo(area.top))
    return undefined;
  const columns = Array.from({ length: area.right - area.left + 1 }, (_, nth) => {
    const column = { left: area.left + nth, right: area.left + nth };
    const title = unlessUnknown(() => read(target, { ...column, top: area.top, bottom: area.top }).at(0)) ?? null;
    const cells = unlessUnknown(() => read(target, { ...column, top: area.top + 1, bottom: area.bottom }));
    // All the empty rows at the end of whole columns make one record.
    const values: readonly Value[] | undefined =
      cells && cells.values.length < cells.size ? [...cells.values, null] : cells?.values;
    return { title, values };
  });
  const recipes = summaries.flatMap(({ source }) => source.summary?.pivots.flatMap(({ recipe }) => recipe ?? []) ?? []);
  const listed = new Set(recipes.filter((recipe) => recipe.cache === cache).flatMap(listedFieldsOf));
  const admits = (words: string): boolean => part.admitsPivotWords(words);
  const own = unlessUnknown(() =>
    partCacheOf(cache, { columns, listed, admits, dateShift: dateShiftOf(part.source.workbook) }),
  );
  part.caches.set(cache, own);
  return own;
}

/** A table that was not refreshed since rows were added grows. It may cover nothing else. */
function hasRoom({ source, rows, pivots = [] }: SheetInPart, { area, source: own }: RebuiltPivot): boolean {
  if (encloses(own.area, area)) return true;
  const { layout, frame } = source;
  const taken = [
    ...pivotAreasOf(layout.pivots.filter(({ link }) => link !== own.link)),
    ...pivots.map((other) => other.area),
    ...layout.merges,
    ...layout.tables.map((table) => table.area),
  ];
  const isFree = (more: Area): boolean =>
    rows.holds(more) && !frame.cellsIn(more).some(isFilled) && !taken.some((other) => overlaps(other, more));
  return areasAround(area, own.area).every(isFree);
}

function rebuilt(part: SheetInPart, pivot: SurveyedPivot, read: AreaReader): RebuiltPivot | undefined {
  const { recipe } = pivot;
  if (!recipe) return undefined;
  const cache = cacheIn(part, recipe.cache, read);
  const fits = cache && cache.records > 0 && !columnsUsedBy(recipe).some((column) => cache.unusable.has(column));
  const own = fits
    ? unlessUnknown(() => new RebuiltPivot(pivot, recipe, cache, (words) => part.admitsPivotWords(words)))
    : undefined;
  if (own && hasRoom(part, own)) return own;
  part.source.warnOfPivot(pivot);
  return undefined;
}

/** Those that could be rebuilt. From then on their cells are among the part's `results`. */
export function pivotsIn(part: SheetInPart, read: AreaReader): readonly RebuiltPivot[] {
  if (part.pivots) return part.pivots;
  const pivots: RebuiltPivot[] = (part.pivots = []);
  for (const source of part.source.summary?.pivots ?? []) {
    const pivot = rebuilt(part, source, read);
    if (!pivot) continue;
    pivots.push(pivot);
    for (const cell of pivot.cells()) {
      part.pivotCells.push(cell);
      part.results.set(cellKey(cell.row, cell.column), { formula: '', value: cell.value, isOriginal: false });
    }
  }
  return pivots;
}

/** Whether an area still means what it did. A cell in a pivot table that has other rows now does not. */
export function keepsMeaning(
  area: Area,
  sheet: SheetInPart,
  pivots: readonly RebuiltPivot[],
  isAnchor: boolean,
): boolean {
  return (sheet.source.summary?.pivots ?? []).every((source) => {
    if (!pivotAreasOf([source]).some((each) => overlaps(each, area))) return true;
    const own = pivots.find((pivot) => pivot.source === source);
    if (!own) return false;
    if (isAnchor || !overlaps(source.area, area)) return true;
    const hasRows =
      own.area.bottom === source.area.bottom ||
      (area.top <= own.area.top + own.recipe.headerRows &&
        area.bottom >= Math.max(own.area.bottom, source.area.bottom));
    const hasColumns =
      own.area.right === source.area.right || (area.left <= own.area.left && area.right >= source.area.right);
    return hasRows && hasColumns;
  });
}
