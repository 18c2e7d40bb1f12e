import { format, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';

export interface NumberFormat {
  pattern: string;
  /** It shows a date, a time or a duration. */
  isDate: boolean;
}

export const GENERAL: NumberFormat = { pattern: 'General', isDate: false };

const CHINESE_DAY = 'm"月"d"日"';
const CHINESE_MONTH = 'yyyy"年"m"月"';
const CHINESE_MINUTE = 'h"时"mm"分"';
const CHINESE_SECOND = 'h"时"mm"分"ss"秒"';

/** The built-in formats whose look depends on the reader's computer. Each gets one look, which cannot be misread. */
const REGIONAL_PATTERNS: Partial<Record<number, string>> = {
  14: 'yyyy-mm-dd',
  22: 'yyyy-mm-dd h:mm',
  27: CHINESE_MONTH,
  28: CHINESE_DAY,
  29: CHINESE_DAY,
  30: 'm-d-yy',
  31: 'yyyy"年"m"月"d"日"',
  32: CHINESE_MINUTE,
  33: CHINESE_SECOND,
  34: CHINESE_MINUTE,
  35: CHINESE_SECOND,
  36: CHINESE_MONTH,
  50: CHINESE_MONTH,
  51: CHINESE_DAY,
  52: CHINESE_MONTH,
  53: CHINESE_DAY,
  54: CHINESE_DAY,
  55: CHINESE_MINUTE,
  56: CHINESE_SECOND,
  57: CHINESE_MONTH,
  58: CHINESE_DAY,
};

const MAX_PATTERN_LENGTH = 255;

export const builtInPattern = (id: number): string => REGIONAL_PATTERNS[id] ?? (getFormatFromId(id) || 'General');

export function numberFormatOf(pattern: string): NumberFormat {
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
