import { type NumberFormat, showNumber } from './number-format.js';

/** A filled cell of any format. Every cell of a CSV is text. */
export type Cell = (
  | { type: 'text'; value: string }
  | { type: 'number'; value: number; format: NumberFormat }
  /** Also times and durations. The value is a serial of the 1900 system, whichever the workbook uses. */
  | { type: 'date'; value: number; format: NumberFormat }
  | { type: 'boolean'; value: boolean }
  /** Such as `#N/A`. */
  | { type: 'error'; value: string }
  /** A formula whose result the producer did not store. It shows as nothing. */
  | { type: 'uncalculated'; value: '' }
) & {
  /** Its index in the workbook's styles. */
  style?: number;
  /** Without the `=`. Empty in a cell that shares an earlier cell's formula. */
  formula?: string;
};

export interface Row {
  /** As the spreadsheet shows it. */
  number: number;
  /** Column A is at 0. A cell without a value is undefined. */
  cells: (Cell | undefined)[];
}

/** A cell's text as the spreadsheet shows it. */
export function shownText(cell: Cell | undefined): string {
  if (!cell) return '';
  if (cell.type === 'number' || cell.type === 'date') return showNumber(cell.value, cell.format);
  if (cell.type === 'boolean') return cell.value ? 'TRUE' : 'FALSE';
  return cell.value;
}

/** What rows are grouped by: the shown text, trimmed and in NFC. */
export const keyOf = (shown: string): string => shown.trim().normalize('NFC');

/** Has no value, or only white space. */
export const isBlank = (cell: Cell | undefined): boolean => !cell || (cell.type === 'text' && cell.value.trim() === '');
