import { equalsSum, namesFigure, type TableMap } from '#table';
import { cellArea, encloses } from '#workbook';
import { cutTo, namesCount, RECOUNTED, type Rewording, rewordingOf, type WholeTable } from '../figures-in-text.js';
import { isFilled, type SourceCell, type SourceRow } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';

/** A figure of the whole table that was typed in: summed anew if it is a column's sum, and else reworded. */
export interface TypedFigure {
  kind: 'typed';
  /** The number, and the columns whose sum it may be. */
  amount: number;
  columns: number[];
  otherwise: Rewording;
}

const AMOUNT = /^[\s¥￥$€£]*(-?\d[\d,]*(?:\.\d+)?)[\s元]*$/;
/** A discount, a tax, shipping and the like. */
const MOST_LINES_UNDER_A_TOTAL = 6;

const reworded = (otherwise: Rewording): TypedFigure => ({ kind: 'typed', amount: NaN, columns: [], otherwise });

function amountOf({ shown, value }: SourceCell): number | undefined {
  if (typeof value === 'number')
    return shown?.type === 'date' && !shown.format.pattern.includes('[h') ? undefined : value;
  const digits = typeof value === 'string' ? AMOUNT.exec(value)?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}

function columnsSummingTo(amount: number, { facts }: TableMap): number[] {
  return [...facts].flatMap(([column, { sum }]) => (amount !== 0 && equalsSum(amount, sum.point) ? column : []));
}

/** Whether a cell outside the data rows, which no formula works out, is such a figure. */
export function typedFigureIn(sheet: SourceSheet, row: SourceRow, cell: SourceCell): TypedFigure | undefined {
  const { table, surroundings, frame } = sheet;
  if (!table) return undefined;
  const here = cellArea(cell.row, cell.column);
  const isBeside = frame.isPinned(here);
  const isHeader = table.roleOf(cell.row) === 'header' && !isBeside;
  if (isHeader || surroundings.some((area) => encloses(area, here))) return undefined;
  const filled = row.cells.filter(isFilled);
  const inTotalRow = !isBeside && sheet.isTotalRow(filled);
  const amount = amountOf(cell);
  if (amount === undefined) return figureInText(cell, table, inTotalRow, cell === filled[0]);

  const neighbours = [filled[filled.indexOf(cell) - 1], frame.cellAt(cell.row - 1, cell.column)] as (
    SourceCell | undefined
  )[];
  const labels = neighbours.flatMap((label) =>
    typeof label?.value === 'string' && (label.row !== table.headerRow || isBeside) ? label.value : [],
  );
  if (labels.some(namesCount) && amount === table.rows) return reworded(RECOUNTED);
  const columns = columnsSummingTo(amount, table);
  if (!inTotalRow && !labels.some(namesFigure) && columns.length === 0 && !followsTypedTotal(sheet, cell))
    return undefined;
  const isOwnColumn = table.left <= cell.column && cell.column <= table.right;
  return { kind: 'typed', amount, columns: isOwnColumn ? [cell.column, ...columns] : columns, otherwise: cutTo('') };
}

function figureInText(
  { value }: SourceCell,
  table: TableMap,
  inTotalRow: boolean,
  isFirst: boolean,
): TypedFigure | undefined {
  if (typeof value !== 'string' || !/[\d元圆]/u.test(value)) return undefined;
  const whole: WholeTable = {
    rows: table.rows,
    isSum: (amount) => columnsSummingTo(amount, table).length > 0,
  };
  const startsWithFigure = inTotalRow && !isFirst && /^\s*\d/.test(value) && !namesFigure(value);
  const rewording = rewordingOf(value, whole, inTotalRow);
  if (startsWithFigure && rewording?.losesFigure !== false) return reworded(cutTo(''));
  return rewording && reworded(rewording);
}

/** Under a formula, a typed number is more likely a rate that the next formula reads, so it stays. */
function followsTypedTotal(sheet: SourceSheet, { row, column }: SourceCell): boolean {
  for (let at = row - 1; at >= row - MOST_LINES_UNDER_A_TOTAL; at--) {
    const above = sheet.frame.cellAt(at, column);
    if (!above || above.formula || amountOf(above) === undefined) return false;
    if (sheet.isTotalRow(sheet.frame.rows.get(at)?.cells.filter(isFilled) ?? [])) return true;
  }
  return false;
}
