/** The titles of a calendar's columns, as attendance sheets and rotas have them. */
import { type Cell, shownText } from '#workbook';
import { Kind, kindOf } from '../rows/row-shape.js';

const WORKING_DAYS = 5;
const LOCALES = 'ar cs da de el en es fi fr he hu id it ja ko nl pl pt ro ru sv th tr uk vi zh zh-TW'.split(' ');

const bare = (word: string): string => word.toLowerCase().replace(/[\s.()（）]/g, '');

function weekdaysOf(locale: string): string[] {
  return (['narrow', 'short', 'long'] as const).flatMap((weekday) => {
    const format = new Intl.DateTimeFormat(locale, { weekday });
    return Array.from({ length: 7 }, (_, day) => bare(format.format(new Date(2000, 0, 1 + day))));
  });
}

/** They may be cut short, as in `M T W T F`. */
export function areWeekdays(cells: readonly (Cell | undefined)[]): boolean {
  const words = [...new Set(cells.map((cell) => bare(shownText(cell))))];
  if (words.length < 4 || words.length > 7 || words.includes('')) return false;
  return LOCALES.some((locale) => {
    const weekdays = weekdaysOf(locale);
    return words.every((word) => weekdays.some((weekday) => weekday.startsWith(word)));
  });
}

/** Dates, or days of the month that follow each other, with a break only for a weekend or a new month. */
export function areDays(cells: readonly (Cell | undefined)[]): boolean {
  if (cells.length < WORKING_DAYS) return false;
  if (cells.every((cell) => kindOf(cell) === Kind.Date)) return true;
  const days = cells.map((cell) => Number(/^\s*([0-3]?\d)(?:[./][01]?\d)?[.日号일]?\s*$/.exec(shownText(cell))?.[1]));
  return days.every((day, at) => at === 0 || [1, 3].includes(day - days[at - 1]) || (day <= 3 && days[at - 1] >= 26));
}
