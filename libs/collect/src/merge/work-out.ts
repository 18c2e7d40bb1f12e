/** The figures that follow from the answers: formulas, and totals that were typed. */
import { type JobContext, type SheetTotals, text, type TotalRow } from '#contract';
import { formatCellRef, type Workbook } from '#workbook';
import type { NewRows } from './new-rows.js';
import { type NewResults, Recalculation } from './recalculation.js';
import type { SurveyedOriginal } from './sheet-survey.js';
import { type Renewal, renewTypedTotals } from './typed-totals.js';

/** A row's share reads a typed total, and another typed total sums those shares. Each such step takes a round. */
const MOST_ROUNDS = 3;

/** The rows of each sheet's totals, once the added rows are in. */
type TotalsBySheet = ReadonlyMap<string, readonly TotalRow[]>;

export function movedTotals(totals: readonly SheetTotals[], newRows: ReadonlyMap<string, NewRows>): TotalsBySheet {
  return new Map(
    totals.map(({ sheet, rows }) => {
      const added = newRows.get(sheet.toLowerCase());
      const moved = ([row, top, bottom]: TotalRow): TotalRow =>
        added ? [added.rowOf(row), added.rowOf(top), added.rowOf(bottom) + added.after(bottom)] : [row, top, bottom];
      return [sheet, rows.map(moved)];
    }),
  );
}

export async function renewAll(
  sheets: readonly SurveyedOriginal[],
  totals: TotalsBySheet,
  results?: NewResults,
): Promise<Renewal> {
  const all: Renewal = { isChanged: false };
  for (const surveyed of sheets) {
    const own = await renewTypedTotals(surveyed, totals.get(surveyed.sheet.name) ?? [], results?.get(surveyed.id));
    all.isChanged ||= own.isChanged;
    all.stale ??= own.stale;
  }
  return all;
}

/** A converted file's pivot tables have no cache to be refreshed from. */
export async function firstPlainPivot(sheets: readonly SurveyedOriginal[]): Promise<string | undefined> {
  for (const { sheet } of sheets) {
    if (sheet.workbook.relationships.some(({ kind }) => kind === 'pivotCacheDefinition')) break;
    const pivot = (await sheet.layout()).pivots?.at(0);
    if (pivot) return `${sheet.name}!${formatCellRef(pivot.top, pivot.left)}`;
  }
  return undefined;
}

/** Works out the formulas, and the typed totals under them, which further formulas may read. */
export async function workOut(
  workbook: Workbook,
  sheets: readonly SurveyedOriginal[],
  totals: TotalsBySheet,
  context: JobContext,
): Promise<{ results: NewResults; stale?: string }> {
  const recalculate = (): Promise<NewResults> =>
    new Recalculation(workbook, sheets).run((done, total) => {
      context.signal.throwIfAborted();
      context.progress({ step: 'calculating', phase: text('merge_calculating'), unit: 'rows', done, total });
    });
  let results = await recalculate();
  let stale: string | undefined;
  for (let round = 0; results.size > 0 && round < MOST_ROUNDS; round++) {
    const renewal = await renewAll(sheets, totals, results);
    stale = renewal.stale;
    if (!renewal.isChanged) break;
    results = await recalculate();
  }
  return { results, stale };
}
