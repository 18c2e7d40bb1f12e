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
  /** In a converted file: the value is the result of a formula that was lost, and is no typed constant. */
  wasFormula?: true;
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

/** Marks that come along with pasted text. The joiners U+200C and U+200D stay: some scripts and emoji need them. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;
const PADDING = /^[\s\u200c\u200d]+|(?<![\s\u200c\u200d])[\s\u200c\u200d]+$/g;
/** Printable ASCII and everyday Chinese, which need no more than a trim. */
const PLAIN = /^[ -~\u4e00-\u9fff\u3001\u3002\uff01-\uff5e]*$/;
const IDLE_JOINERS = /(?<=[\s\d\p{sc=Latn}\p{sc=Cyrl}\p{sc=Han}])[\u200c\u200d]+/gu;
const TYPESET_SPACE = /[\u2000-\u200a\u205f]/g;

/** Whether nothing in it is hidden or broken, except perhaps spaces at its ends. Most texts are. */
export const isPlainText = (typed: string): boolean => PLAIN.test(typed);

/** The text that a person sees in a cell. */
export function visibleText(typed: string): string {
  if (PLAIN.test(typed)) return typed.trim();
  return typed
    .replace(INVISIBLE, '')
    .replace(NO_BREAK_SPACE, ' ')
    .replace(/\r\n?/g, '\n')
    .replace(PADDING, '')
    .normalize('NFC');
}

/** What rows are grouped by. Texts that nobody can tell apart on a screen give one key. */
export const keyOf = (shown: string): string =>
  PLAIN.test(shown) ? shown.trim() : visibleText(shown).replace(IDLE_JOINERS, '').replace(TYPESET_SPACE, ' ');

/** Has no value, or only white space. */
export const isBlank = (cell: Cell | undefined): boolean => !cell || (cell.type === 'text' && cell.value.trim() === '');
