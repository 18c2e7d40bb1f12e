/** An export's totals are figures and not formulas, so no spreadsheet would ever add the answers to them. */
import type { TotalRow } from '#contract';
import { equalsSum, namesStatistic } from '#table';
import { cellsOf, formatCellRef } from '#workbook';
import { readTyped } from '../typed-text.js';
import type { Patch, SurveyedOriginal } from './sheet-survey.js';

/** Undefined for a word, and NaN for a figure that has two readings. */
function figureIn(value: unknown): number | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  const typed = readTyped(value, {});
  return typed === 'unclear' ? NaN : typed?.value;
}

/**
 * Gives each typed total that was the sum of its rows the new sum, among the sheet's patches.
 * Tells the first that stands over an answer and is no such sum.
 */
export async function renewTypedTotals(
  { sheet, patches }: SurveyedOriginal,
  totals: readonly TotalRow[],
): Promise<string | undefined> {
  if (totals.length === 0 || patches.size === 0) return undefined;
  const spans = new Map(totals.map(([row, top, bottom]) => [row, { top, bottom }]));
  const figures = new Map<number, (number | undefined)[]>();
  for (const own of patches.values()) for (const { column } of own) if (!figures.has(column)) figures.set(column, []);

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

  let stale: string | undefined;
  for (const { row, column, figure, style, mayBeSum } of typed) {
    const [{ top, bottom }, byRow] = [spans.get(row)!, figures.get(column)!];
    let [before, now, isAnswered] = [0, 0, false];
    for (let at = top; at <= bottom; at++) {
      if (spans.has(at)) continue;
      const answer = patches.get(at)?.find((patch) => patch.column === column);
      before += byRow[at] ?? 0;
      now += (answer ? figureIn(answer.value) : byRow[at]) ?? 0;
      isAnswered ||= !!answer;
    }
    if (!isAnswered || now === before) continue;
    if (mayBeSum && Number.isFinite(now) && equalsSum(figure, before)) {
      const total: Patch = { row, column, style, value: Number(now.toPrecision(15)), isDate: false, part: 0 };
      patches.set(
        row,
        [...(patches.get(row) ?? []), total].sort((one, other) => one.column - other.column),
      );
    } else stale ??= `${sheet.name}!${formatCellRef(row, column)}`;
  }
  return stale;
}
