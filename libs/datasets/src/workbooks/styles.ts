import type { Style } from 'exceljs';
import type { FieldType } from '#contract';
import type { Field } from '../schema/definition.js';

export const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

/** exceljs takes a third of a second to load, and an import never needs it. */
export const loadExcel = async (): Promise<typeof import('exceljs')> => (await import('exceljs')).default;

const filled = (argb: string): Style['fill'] => ({ type: 'pattern', pattern: 'solid', fgColor: { argb } });
const FONT = { name: 'Calibri', size: 11 };
const RED = { argb: 'FFB42318' };

/** Cells share these very objects, which is what lets exceljs look a style up instead of building it again. */
export const STYLES = {
  header: { font: { ...FONT, bold: true }, fill: filled('FFE8EEF4'), numFmt: '@' },
  markedHeader: { font: { ...FONT, bold: true, color: RED }, fill: filled('FFE8EEF4'), numFmt: '@' },
  /** What is typed into a text cell stays as typed: no rounding, no formula, no date. */
  text: { numFmt: '@' },
  badText: { numFmt: '@', font: { ...FONT, color: RED }, fill: filled('FFFFD9D6') },
  reason: { font: { ...FONT, color: RED } },
  prose: { alignment: { wrapText: true, vertical: 'top' }, numFmt: '@' },
  plain: {},
  rowNumber: { alignment: { horizontal: 'center' } },
  digits: { numFmt: '0' },
  date: { numFmt: 'yyyy-mm-dd' },
  datetime: { numFmt: 'yyyy-mm-dd hh:mm:ss' },
} satisfies Record<string, Partial<Style>>;

export const STYLE_OF_TYPE: Record<FieldType, Partial<Style>> = {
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

export const sheetName = (title: string): string =>
  title
    .replace(/[*?:/\\[\]\p{Cc}\p{Noncharacter_Code_Point}]/gu, ' ')
    .slice(0, 26)
    .toWellFormed()
    .replace(/^[\s']+|[\s']+$/g, '')
    .replace(/^(history)?$/i, 'Data');
