import type { SheetTotals, TotalRow } from '#contract';
import { amountIn, type Role } from '#table';
import type { Cell } from '#workbook';
import type { FramedTable } from '../plan/frame.js';

const SUMMING: readonly Role[] = ['total', 'subtotal', 'band'];

const isTypedFigure = (cell: Cell | undefined): boolean =>
  !!cell && cell.formula === undefined && (cell.type === 'text' ? !!amountIn(cell.value) : 'format' in cell);

/** The rows that sum up others, of the sheets where any of them holds a typed figure. */
export function totalRowsOf(sheets: readonly FramedTable[]): SheetTotals[] {
  return sheets.flatMap(({ name, table: { around, roleOf, spans, body } }) => {
    const summing = [...around.values()].filter(({ number }) => SUMMING.includes(roleOf(number)));
    if (!summing.some(({ cells }) => cells.some(isTypedFigure))) return [];
    const rows = summing.map(({ number }): TotalRow => {
      const { top, bottom } = spans.get(number) ?? body;
      return [number, top, bottom];
    });
    return { sheet: name, rows };
  });
}
