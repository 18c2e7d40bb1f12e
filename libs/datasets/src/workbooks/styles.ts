import { type FieldType, FILE_NAMES, fittedName } from '#contract';
import type { CellStyle } from '#workbook';
import type { Field } from '../schema/definition.js';

export const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const RED = 'FFB42318';
const HEADER = { pattern: '@', bold: true, fill: 'FFE8EEF4' };

export const STYLES = {
  header: HEADER,
  markedHeader: { ...HEADER, color: RED },
  /** What is typed into a text cell stays as typed: no rounding, no formula, no date. */
  text: { pattern: '@' },
  badText: { pattern: '@', color: RED, fill: 'FFFFD9D6' },
  reason: { color: RED },
  plain: {},
  rowNumber: { horizontal: 'center' },
  digits: { pattern: '0' },
  date: { pattern: 'yyyy-mm-dd' },
  datetime: { pattern: 'yyyy-mm-dd hh:mm:ss' },
} satisfies Record<string, CellStyle>;

export const STYLE_OF_TYPE: Record<FieldType, CellStyle> = {
  string: STYLES.text,
  integer: STYLES.digits,
  number: STYLES.plain,
  boolean: STYLES.plain,
  date: STYLES.date,
  datetime: STYLES.datetime,
};

/** In characters, of which a Chinese one takes two. */
export const widthOf = (words: string): number => words.length + (words.match(/[^ -\u024f]/g)?.length ?? 0);

export function widthFor(title: string, field?: Field): number {
  const isLong = field?.format !== undefined || field?.type === 'datetime' || field?.type === 'string';
  return Math.min(50, Math.max(widthOf(title) + 4, isLong && !field.constraints.enum ? 22 : 12));
}

export const workbookName = (title: string, note: string): string => fittedName(title, ` ${note}.xlsx`, FILE_NAMES);

export const sheetName = (title: string): string =>
  title
    .replace(/[*?:/\\[\]\p{Cc}\p{Noncharacter_Code_Point}]/gu, ' ')
    .slice(0, 26)
    .toWellFormed()
    .replace(/^[\s']+|[\s']+$/g, '')
    .replace(/^(history)?$/i, 'Data');
