/** An export's totals are figures and not formulas, so no spreadsheet would ever add the answers to them. */
import type { TotalRow } from '#contract';
import { equalsSum, namesStatistic } from '#table';
import { cellsOf, formatCellRef } from '#workbook';
import { readTyped } from '../typed-text.js';
import type { NewResult } from './recalculation.js';
import type { Patch, SurveyedOriginal } from './sheet-survey.js';

/** Undefined for a word, and NaN for a figure that has two readings. */
function figureIn(value: unknown): number | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  const typed = readTyped(value, {});
  return typed === 'unclear' ? NaN : typed?.value;
}

export interface Renewal {
  /** Whether any total got a figure that it did not have yet. */
  isChanged: boolean;
  /** The first total whose rows have changed, and which is not their sum or whose new sum cannot be told. */
  stale?: string;
}

/**
 * Gives each typed total that was the sum of its rows the new sum, among the sheet's patches. Its rows change by their
 * answers, and by the `results` of their formulas.
 */
export async function renewTypedTotals(
  { sheet, patches }: SurveyedOriginal,
  totals: readonly TotalRow[],
  results: ReadonlyMap<number, readonly NewResult[]> = new Map(),
): Promise<Renewal> {
  const renewal: Renewal = { isChanged: false };
  const spans = new Map(totals.map(([row, top, bottom]) => [row, { top, bottom }]));
  const figures = new Map<number, (number | undefined)[]>();
  for (const changes of totals.length > 0 ? [patches, results] : [])
    for (const own of changes.values()) for (const { column } of own) if (!figures.has(column)) figures.set(column, []);
  if (figures.size === 0) return renewal;

  const typed: { row: number; column: number; figure: number; style?: number; mayBeSum: boolean }[] = [];
  await sheet.scan((scanner) => {
    const [{ row }, cells] = [scanner, cellsOf(scanner, sheet.workbook)];
    for (const [column, byRow] of figures) {
      const cell = cells.at(column - 1);
      const figure = figureIn(cell?.value);
      if (!spans.has(row)) byRow[row] = figure;
      else if (figure !== undefined && cell?.formula === undefined) {
        // Over an empty column an average is 0 too.
        const mayBeSum = !cells.some((each) => each?.type === 'text' && namesStatistic(each.value));
        typed.push({ row, column, figure, style: cell?.style, mayBeSum });
      }
    }
  });

  for (const { row, column, figure, style, mayBeSum } of typed) {
    const [{ top, bottom }, byRow] = [spans.get(row)!, figures.get(column)!];
    const isHere = (change: { column: number }): boolean => change.column === column;
    let [before, now] = [0, 0];
    for (let at = top; at <= bottom; at++) {
      if (spans.has(at)) continue;
      const change = patches.get(at)?.find(isHere) ?? results.get(at)?.find(isHere);
      before += byRow[at] ?? 0;
      now += (change ? (change.value === undefined ? NaN : figureIn(change.value)) : byRow[at]) ?? 0;
    }
    const [own, value] = [patches.get(row) ?? [], Number(now.toPrecision(15))];
    const renewed = own.find(isHere);
    if (renewed ? renewed.value === value : Object.is(now, before)) continue;
    if (mayBeSum && Number.isFinite(now) && equalsSum(figure, before)) {
      const total: Patch = { row, column, style, value, isDate: false, part: 0 };
      patches.set(
        row,
        [...own.filter((other) => other !== renewed), total].sort((one, other) => one.column - other.column),
      );
      renewal.isChanged = true;
    } else renewal.stale ??= `${sheet.name}!${formatCellRef(row, column)}`;
  }
  return renewal;
}
