/** A recomputed sheet is all frame. Each part gets it without the rows and columns that are labelled with other keys. */
import { type JobContext, text } from '#contract';
import { type Area, cellArea, formatArea, keyOf, overlaps } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import type { NameBook } from '../../source/formulas/reads.js';
import { pivotAreasOf } from '../../source/pivots/pivot-tables.js';
import { columnsUsedBy } from '../../source/pivots/recipe.js';
import { RowMap } from '../../source/row-map.js';
import { HIDDEN, type SourceCell, type SourceRow } from '../../source/source-row.js';
import { groupBy, keepChildren } from '../../source/xml-edit.js';
import type { SurveyedPivot } from '../../survey/survey-summary.js';
import type { SurveyedSummary } from '../../survey/survey-workbook.js';
import { plainSpelling } from '../../survey/wording.js';
import { Frame, type FramedSheet, type FramedTable, type Summary } from '../frame.js';
import type { Plan } from '../plan.js';
import { KeyLabels } from './key-labels.js';
import type { Strip } from './strip.js';
import { labellingOf } from './strips.js';

export interface FramedSummary extends FramedSheet {
  readonly summary: Summary;
}

interface Neighbours {
  split: readonly FramedTable[];
  kept: readonly FramedSheet[];
  names: NameBook;
}

export function frameSummaries(
  sheets: readonly SurveyedSummary[],
  { split, kept, names }: Neighbours,
  plan: Plan,
  { warn }: JobContext,
): FramedSummary[] {
  if (sheets.length === 0) return [];
  const { keys } = split[0].table;
  const labels = new KeyLabels(keys.length > 0 ? plan.parts : []);
  const titles = new Set(keys.map(({ source }) => plainSpelling(source.title)).filter(Boolean));
  const isKeyTitle = (shown: string): boolean => titles.has(plainSpelling(keyOf(shown)));
  const varying = new Set([...split, ...sheets].map(({ id }) => id));
  const inParts = new Set([...varying, ...kept.map(({ id }) => id)]);

  const withItsSource = (pivot: SurveyedPivot): SurveyedPivot => {
    const { recipe } = pivot;
    const source = recipe?.cache.source;
    if (!source) return pivot;
    const dropped = split.find(({ id }) => id === source.sheet)?.frame.dropped ?? [];
    const hasIt =
      inParts.has(source.sheet) && !columnsUsedBy(recipe).some((nth) => dropped.includes(source.area.left + nth));
    return hasIt ? pivot : { ...pivot, recipe: undefined };
  };
  const framed = sheets.map(({ rows: all, pivots, ...sheet }): FramedSummary => {
    const isFixed = ({ formula, row }: SourceCell): boolean => {
      const tokens = formula?.tokens;
      const repeatsCell = tokens?.length === 1 && tokens[0].kind === 'reference';
      return (
        repeatsCell ||
        (!!tokens && !!names.readsOf(tokens, sheet.id, row)?.areas.every((read) => !varying.has(read.sheet)))
      );
    };
    const [rows, layout] = [unfiltered(all, sheet.layout), layoutInParts(sheet.layout)];
    const { strips, ...labelling } = labellingOf({ layout, rows, labels, isKeyTitle, isFixed });
    const summary = { ...labelling, strips: clearOfPivots(strips, layout), pivots: pivots.map(withItsSource) };
    return { ...sheet, layout, remarks: [], holdsData: () => false, frame: new Frame(rows), isCommon: false, summary };
  });

  warn(text('sheets_recomputed', { sheets: sheets.map(({ name }) => name) }));
  if (sheets.some(({ layout }) => layout.filters.length > 0)) warn(text('filters_cleared'));
  const lost = framed.flatMap(({ name, summary }) =>
    summary.pivots.flatMap((pivot) => (pivot.recipe ? [] : nameOfPivot(pivot, name))),
  );
  if (lost.length > 0) warn(text('pivots_not_rebuilt', { pivots: lost }));
  return framed;
}

export const nameOfPivot = ({ name, area }: SurveyedPivot, sheet: string): string =>
  `${name} (${sheet}!${formatArea(area)})`;

/** A filter's criteria are of the whole table's figures, so it is cleared. */
const unfiltered = (rows: readonly SourceRow[], { filtered }: SheetLayout): SourceRow[] =>
  rows.map((each) =>
    filtered.some(({ top, bottom }) => top <= each.row && each.row <= bottom)
      ? { ...each, attributes: each.attributes.replace(HIDDEN, '') }
      : each,
  );

/** A pivot table changes its size, so neither its merges nor the sheet's dimension hold. */
function layoutInParts(layout: SheetLayout): SheetLayout {
  const areas = pivotAreasOf(layout.pivots);
  return {
    ...layout,
    filters: [],
    filtered: [],
    xml: keepChildren(layout.xml, ({ name }) => name !== 'dimension'),
    merges: layout.merges.filter((merge) => !areas.some((area) => overlaps(area, merge))),
  };
}

/** A strip ends where a pivot table beside it begins, and then its rows stay. */
function clearOfPivots(strips: readonly Strip[], { pivots }: SheetLayout): Strip[] {
  const areas = pivots.map(({ area, filterCells }) => ({ ...area, top: filterCells.at(0)?.top ?? area.top }));
  return strips.map((strip) => {
    const met = areas.filter((area) => overlaps(area, strip.area));
    if (met.length === 0) return strip;
    const { row, column } = strip.label;
    const beside = met.filter(({ left, right }) => right < column || column < left);
    const area = {
      top: strip.area.top,
      left: Math.max(strip.area.left, ...beside.map(({ right }) => (right < column ? right + 1 : 1))),
      right: Math.min(strip.area.right, ...beside.map(({ left }) => (left > column ? left - 1 : Infinity))),
      bottom: Math.min(strip.area.bottom, ...met.map((each) => (beside.includes(each) ? Infinity : each.top - 1))),
    };
    return { ...strip, isAlone: false, area: area.bottom < area.top ? cellArea(row, column) : area };
  });
}

/** Joins each area to the one before it where they make one, so that there are few however many keys there are. */
function joined(areas: readonly Area[]): Area[] {
  const all: Area[] = [];
  for (const area of areas) {
    const last = all.at(-1);
    const isBelow = last?.left === area.left && last.right === area.right && last.bottom + 1 === area.top;
    const isBeside = last?.top === area.top && last.bottom === area.bottom && last.right + 1 === area.left;
    if (isBelow || isBeside) all[all.length - 1] = { ...last, bottom: area.bottom, right: area.right };
    else all.push(area);
  }
  return all;
}

/** Where a summary's cells land in each part. What stands above its first figure counts as its title. */
export function summaryRowsOf({ summary, frame, runs }: FramedSummary, parts: number): RowMap[] {
  const { strips, pivots } = summary;
  const firstFigure = frame.cells.find(({ formula, value }) => !!formula || typeof value === 'number');
  const tops = [...strips, ...pivots].map(({ area }) => area.top);
  const first = tops.reduce((row, top) => Math.min(row, top), firstFigure?.row ?? runs.lastRow + 1);
  const last = strips.reduce((row, { area }) => Math.max(row, area.bottom), first);
  const rowsOf = ({ area: { top, bottom } }: Strip): number[] =>
    Array.from({ length: bottom - top + 1 }, (_, at) => top + at);
  const alone = strips.filter(({ isAlone }) => isAlone);
  const labelled = groupBy(
    alone.flatMap((strip) => rowsOf(strip).map((row) => ({ row, strip }))),
    ({ row }) => row,
  );
  const everyones = Array.from({ length: last - first + 1 }, (_, at) => first + at).filter((row) => !labelled.has(row));
  const byPart = groupBy(
    alone.flatMap((strip) => strip.parts.map((part) => ({ part, strip }))),
    ({ part }) => part,
  );
  // Neighbours follow each other in this order, so that they can be joined.
  const beside = [
    ...groupBy(
      strips.filter(({ isAlone }) => !isAlone),
      ({ runs, area }) => (runs === 'across' ? area.left : 0),
    ).values(),
  ].flat();

  return Array.from({ length: parts }, (_, part) => {
    // A row may have a label for each of the key's columns.
    const isOwn = (row: number): boolean => !!labelled.get(row)?.every(({ strip }) => strip.parts.includes(part));
    const own = new Set(byPart.get(part)?.flatMap(({ strip }) => rowsOf(strip).filter(isOwn)));
    const withheld = joined(beside.filter((strip) => !strip.parts.includes(part)).map(({ area }) => area));
    return new RowMap({
      first,
      last,
      rows: Int32Array.from([...everyones, ...own]).sort(),
      cleared: withheld,
      withheld,
    });
  });
}
