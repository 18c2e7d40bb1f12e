import { visibleText } from '#workbook';

export const clean = visibleText;

/** Full-width digits, letters and signs as their ASCII twins. NFKC would also turn 10² into 102. */
export const narrow = (typed: string): string =>
  typed.replace(/[\u3000\uff01-\uff5e\uffe0-\uffe6]/g, (wide) => wide.normalize('NFKC'));

/** For comparing words whatever their letter case and width. */
export const fold = (typed: string): string => narrow(clean(typed)).toLowerCase();

/** Control codes, half a character, or the mark that a wrong encoding leaves. */
export const isGarbled = (typed: string): boolean => /[^\t\n -\ufffc\ufffe\uffff]/.test(typed) || !typed.isWellFormed();

/** As people and Postgres count: an emoji is one. */
export const lengthOf = (typed: string): number => typed.length - (typed.match(/[\ud800-\udbff]/g)?.length ?? 0);
