import { columnLetters, columnNumber } from '../formula/references.js';
import { MAX_COLUMNS, MAX_ROWS } from '../limits.js';

/** Rows and columns count from 1, here and everywhere. */
export interface CellRef {
  row: number;
  column: number;
}

/** Includes its edges. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** 3 for `C` or `c`; undefined for what is not a column of a sheet. */
export function parseColumn(letters: string): number | undefined {
  const column = /^[A-Za-z]{1,3}$/.test(letters) ? columnNumber(letters.toUpperCase()) : Infinity;
  return column <= MAX_COLUMNS ? column : undefined;
}

export const formatCellRef = (row: number, column: number): string => `${columnLetters(column)}${row}`;

/** `B2`, or one end of a whole column or row. */
function parseCorner(corner: string): Partial<CellRef> | undefined {
  const [, letters, digits] = /^(?:\$?([A-Za-z]{1,3}))?(?:\$?(\d{1,7}))?$/.exec(corner) ?? [];
  const column = letters ? parseColumn(letters) : undefined;
  const row = digits ? Number(digits) : undefined;
  if (letters && !column) return undefined;
  if (row !== undefined && (row < 1 || row > MAX_ROWS)) return undefined;
  return row || column ? { row, column } : undefined;
}

export function parseCellRef(ref: string): CellRef | undefined {
  const { row, column } = parseCorner(ref) ?? {};
  return row && column ? { row, column } : undefined;
}

/** Reads `B2`, `$A$1:$C$9`, `A:C` and `2:5`. */
export function parseRange(ref: string): CellRange | undefined {
  const corners = ref.split(':');
  if (corners.length > 2) return undefined;
  const from = corners.length === 1 ? parseCellRef(ref) : parseCorner(corners[0]);
  const to = corners.length === 1 ? from : parseCorner(corners[1]);
  if (!from || !to || !from.row !== !to.row || !from.column !== !to.column) return undefined;
  return {
    top: Math.min(from.row ?? 1, to.row ?? 1),
    left: Math.min(from.column ?? 1, to.column ?? 1),
    bottom: Math.max(from.row ?? MAX_ROWS, to.row ?? MAX_ROWS),
    right: Math.max(from.column ?? MAX_COLUMNS, to.column ?? MAX_COLUMNS),
  };
}

/** Reads a list with spaces between, as in `sqref`, leaving out what is not a range. */
export const parseRanges = (refs: string): CellRange[] => refs.split(/\s+/).flatMap((ref) => parseRange(ref) ?? []);

export function formatRange({ top, left, bottom, right }: CellRange): string {
  const first = formatCellRef(top, left);
  return top === bottom && left === right ? first : `${first}:${formatCellRef(bottom, right)}`;
}

export const rangeContains = (range: CellRange, row: number, column: number): boolean =>
  row >= range.top && row <= range.bottom && column >= range.left && column <= range.right;

export const rangesOverlap = (a: CellRange, b: CellRange): boolean =>
  a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
