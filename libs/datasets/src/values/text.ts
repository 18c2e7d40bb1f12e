/** Printable ASCII and everyday Chinese, which need no more than a trim. */
const PLAIN = /^[ -~\u4e00-\u9fff\u3001\u3002\uff01-\uff5e]*$/;
/** Marks that come along with pasted text. The joiners U+200C and U+200D stay: some scripts and emoji need them. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;
const PADDING = /^[\s\u200c\u200d]+|(?<![\s\u200c\u200d])[\s\u200c\u200d]+$/g;

/** The text that a person sees in the cell. */
export function clean(typed: string): string {
  if (PLAIN.test(typed)) return typed.trim();
  return typed
    .replace(INVISIBLE, '')
    .replace(NO_BREAK_SPACE, ' ')
    .replace(/\r\n?/g, '\n')
    .replace(PADDING, '')
    .normalize('NFC');
}

/** Full-width digits, letters and signs as their ASCII twins. NFKC would also turn 10² into 102. */
export const narrow = (typed: string): string =>
  typed.replace(/[\u3000\uff01-\uff5e\uffe0-\uffe6]/g, (wide) => wide.normalize('NFKC'));

/** For comparing words whatever their letter case and width. */
export const fold = (typed: string): string => narrow(clean(typed)).toLowerCase();

/** Control codes, half a character, or the mark that a wrong encoding leaves. */
export const isGarbled = (typed: string): boolean => /[^\t\n -\ufffc\ufffe\uffff]/.test(typed) || !typed.isWellFormed();

/** As people and Postgres count: an emoji is one. */
export const lengthOf = (typed: string): number => typed.length - (typed.match(/[\ud800-\udbff]/g)?.length ?? 0);
