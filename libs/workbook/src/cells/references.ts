import { type Area, columnLetters, columnNumber, parseReference } from '../formula/references.js';
import { MAX_COLUMNS } from '../limits.js';

/** Rows and columns count from 1, here and everywhere. */
export interface CellRef {
  row: number;
  column: number;
}

/** 3 for `C` or `c`; undefined for what is not a column of a sheet. */
export function parseColumn(letters: string): number | undefined {
  const column = /^[A-Za-z]{1,3}$/.test(letters) ? columnNumber(letters) : Infinity;
  return column <= MAX_COLUMNS ? column : undefined;
}

export const formatCellRef = (row: number, column: number): string => `${columnLetters(column)}${row}`;

export function parseCellRef(ref: string): CellRef | undefined {
  const reference = parseReference(ref);
  return reference?.shape === 'cell' ? { row: reference.top, column: reference.left } : undefined;
}

/** The cells that `B2`, `$A$1:$C$9` or `A:C` covers, without how it was spelled. */
export function parseArea(ref: string): Area | undefined {
  const reference = parseReference(ref);
  return reference && { top: reference.top, left: reference.left, bottom: reference.bottom, right: reference.right };
}

/** Reads a list with spaces between, as in `sqref`, leaving out what is not a range. */
export const parseRanges = (refs: string): Area[] => refs.split(/\s+/).flatMap((ref) => parseArea(ref) ?? []);
