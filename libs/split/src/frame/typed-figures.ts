import { cellArea, encloses } from '#workbook';
import { isFilled, type SourceCell, type SourceRow } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import { equalsSum } from '../survey/scanned-facts.js';
import { namesFigure } from '../survey/wording.js';

/** A figure of the whole table that was typed in: summed anew if it is a column's sum, and else cut down to its label. */
export interface TypedFigure {
  kind: 'typed';
  /** The number, and the columns whose sum it may be. */
  amount: number;
  columns: number[];
  label: string | null;
}

const AMOUNT = /^[\s¥￥$€£]*(-?\d[\d,]*(?:\.\d+)?)[\s元]*$/;
/** An amount in Chinese capitals, or digits that follow a colon, a currency sign or a word for a total. */
const AMOUNT_IN_TEXT = /[零壹贰叁肆伍陆柒捌玖拾佰仟万亿]{2,}[元圆]|(?<=[:：=¥￥$€£共计]\s*)-?\d/u;

function amountOf({ shown, value }: SourceCell): number | undefined {
  if (typeof value === 'number')
    return shown?.type === 'date' && !shown.format.pattern.includes('[h') ? undefined : value;
  const digits = typeof value === 'string' ? AMOUNT.exec(value)?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}

/** Whether a cell outside the data rows, which no formula works out, is such a figure. */
export function typedFigureIn(sheet: SourceSheet, row: SourceRow, cell: SourceCell): TypedFigure | undefined {
  const { table, surroundings, frame } = sheet;
  const isHeader = table && table.header.top <= cell.row && cell.row <= table.header.bottom;
  if (!table || isHeader || surroundings.some((area) => encloses(area, cellArea(cell.row, cell.column))))
    return undefined;
  const filled = row.cells.filter(isFilled);
  const inTotalRow = sheet.isTotalRow(filled);
  const amount = amountOf(cell);

  if (amount === undefined) {
    const { value } = cell;
    const at = typeof value === 'string' ? value.search(AMOUNT_IN_TEXT) : -1;
    if (typeof value !== 'string' || at < 0) {
      const isCount =
        inTotalRow && typeof value === 'string' && cell !== filled[0] && /^\s*\d/.test(value) && !namesFigure(value);
      return isCount ? { kind: 'typed', amount: NaN, columns: [], label: null } : undefined;
    }
    const label = value.slice(0, at);
    return namesFigure(label) || (inTotalRow && !/日期|date/i.test(label))
      ? { kind: 'typed', amount: NaN, columns: [], label: label.trim() || null }
      : undefined;
  }

  const labels = [filled[filled.indexOf(cell) - 1], frame.cellAt(cell.row - 1, cell.column)] as (
    SourceCell | undefined
  )[];
  const isLabelled = labels.some(
    (label) => typeof label?.value === 'string' && namesFigure(label.value) && label.row !== table.header.bottom,
  );
  const columns: number[] = [];
  for (let column = table.left; column <= table.right; column++) {
    if (amount !== 0 && equalsSum(amount, table.sums[column])) columns.push(column);
  }
  if (!inTotalRow && !isLabelled && columns.length === 0) return undefined;
  const isOwnColumn = table.left <= cell.column && cell.column <= table.right;
  return { kind: 'typed', amount, columns: isOwnColumn ? [cell.column, ...columns] : columns, label: null };
}
