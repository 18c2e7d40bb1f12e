import { format, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import { type Region, regionalPattern } from './regional-formats.js';

export interface NumberFormat {
  pattern: string;
  /** It shows a date, a time or a duration. */
  isDate: boolean;
}

export const GENERAL: NumberFormat = { pattern: 'General', isDate: false };

/** The built-in formats whose look depends on the reader's computer. Each gets one look, which cannot be misread. */
const SHORT_DATES: Partial<Record<number, string>> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd h:mm' };

const MAX_PATTERN_LENGTH = 255;

export const builtInPattern = (id: number, region?: Region): string =>
  SHORT_DATES[id] ?? regionalPattern(id, region) ?? (getFormatFromId(id) || 'General');

/** LibreOffice writes the year of an era as `GGGE`, which numfmt knows only in small letters. */
const withEraInSmallLetters = (pattern: string): string =>
  pattern.replace(/"[^"]*"|\\.|\[[^\]]*\]|(\bG+E+|\bEE?(?![-+\w]))/g, (all, era?: string) => era?.toLowerCase() ?? all);

export function numberFormatOf(spelled: string): NumberFormat {
  const pattern = /^general/i.test(spelled) ? spelled : withEraInSmallLetters(spelled);
  const isPlain = /^(general|@|)$/i.test(pattern);
  if (isPlain || pattern.length > MAX_PATTERN_LENGTH || !isValidFormat(pattern)) return GENERAL;
  return { pattern, isDate: isDateFormat(pattern) };
}

/** A number at Excel's 15 significant digits, written out in full where Excel's narrow cell would show 1.2E+14. */
export function plainNumber(value: number): string {
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));
}

/** A number as the spreadsheet shows it. A date is a serial of the 1900 system. */
export function showNumber(value: number, numberFormat: NumberFormat): string {
  if (numberFormat === GENERAL) return plainNumber(value);
  return format(numberFormat.pattern, value, { throws: false, nbsp: false, invalid: plainNumber(value) }).trim();
}
