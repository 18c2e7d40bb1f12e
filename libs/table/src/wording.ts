/** What a text says about its row: by its punctuation in any language, and by the lexicon. */
import { LEXICON, type Words } from './lexicon.js';

function anyOf(...kinds: (keyof Words)[]): string {
  const patterns = Object.values(LEXICON).flatMap((words) => kinds.flatMap((kind) => words[kind] ?? []));
  return `(?:${patterns.join('|') || '(?!)'})`;
}

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`, 'iu');

const UNSPACED_SCRIPT = '[\\p{sc=Han}\\p{sc=Hangul}\\p{sc=Thai}]';
/** Between a word and its neighbour: punctuation, or nothing in a script without spaces. */
const BEFORE = `(?:[\\s:：–-]+|(?=${UNSPACED_SCRIPT}))`;
const AFTER = `(?:[\\s:：–-]+|(?<=${UNSPACED_SCRIPT}))`;
const ASIDE = '\\s*(?:[(（].*[)）])?\\s*[.:：]?';
const TOTAL = anyOf('subtotal', 'total');
const LONGEST_LABEL = 100;

const HAS_TOTAL = new RegExp(TOTAL, 'iu');
const PLAIN_TOTAL = whole(TOTAL + ASIDE);
const GROUP_BEFORE = whole(`(.+?)${BEFORE}${TOTAL}${ASIDE}`);
const GROUP_AFTER = whole(`${TOTAL}${AFTER}(?:(?:for|of) )?(.+?)${ASIDE}`);
const SUBTOTAL = whole(anyOf('subtotal') + ASIDE);
const STATISTIC = whole(anyOf('statistic') + ASIDE);
const NAMES_FIGURE = new RegExp(`(?:^|${BEFORE})${anyOf('subtotal', 'total', 'statistic')}(?:$|${AFTER})`, 'iu');
const NOTE = new RegExp(`^(?:[*※]|${anyOf('note')}(?![\\p{Ll}\\p{Lu}]))`, 'iu');
const PAGE = new RegExp(`${anyOf('page')}\\W{0,2}\\d|\\d\\s*${anyOf('page')}(?!\\p{Ll})`, 'iu');
const PERSON = whole(anyOf('person') + ASIDE);
const ROLE = whole(anyOf('role') + ASIDE);
const PERSONAL_ID = whole(anyOf('personalId') + ASIDE);
const CATEGORY = whole(anyOf('category') + ASIDE);
const EMAIL = whole(anyOf('email') + ASIDE);
const PASSWORD = whole(anyOf('password') + ASIDE);
const GROUP = whole(anyOf('group') + ASIDE);
const COUNT_LABEL = new RegExp(`${anyOf('countLabel')}\\s*[:：=]?\\s*$`, 'iu');
const REFERENCE = new RegExp(`(?<![\\p{Ll}\\p{Lu}])${anyOf('reference')}\\.?[:：]?\\s*$`, 'iu');
const STREET = `${anyOf('street')}(?![\\p{Ll}\\p{Lu}])`;
const HOUSE = `(?<![\\d.,])\\d{1,4}[a-z]?,? (?:\\p{L}+ ){0,2}${STREET}|${STREET} ?\\d{1,3}(?![.,]?\\d)`;
const POSTAL_ADDRESS = new RegExp(`(?:${HOUSE})(?:[^\\d\\n:;]{0,30}[,·•|] (?:[a-z]{2} )?\\d{4,6}(?![.,]?\\d))?`, 'giu');
const IN_WORDS = new RegExp(`${anyOf('inWords')}[\\s:：)）]+(?=\\p{L})`, 'iu');
const COUNT_UNIT = new RegExp(`^\\s*${anyOf('countUnit')}`, 'iu');

/**
 * Reads a label such as `Total:`, `合 计`, `North Total` or `华东 汇总`. `group` is what it is the total of, and empty
 * where it does not say. The label alone does not show that "Acme Total" is not simply a name.
 */
export function totalLabelOf(label: string): { group: string } | undefined {
  if (label.length > LONGEST_LABEL || !HAS_TOTAL.test(label)) return undefined;
  const words = label.trim();
  if (PLAIN_TOTAL.test(words)) return { group: '' };
  const group = (GROUP_BEFORE.exec(words) ?? GROUP_AFTER.exec(words))?.[1];
  return group ? { group: group.trim() } : undefined;
}

export const namesSubtotal = (label: string): boolean => SUBTOTAL.test(label.trim());

/** A word such as `Average` or `最高分`, and nothing else. */
export const namesStatistic = (label: string): boolean => STATISTIC.test(label.trim());

/** Whether a label, such as `Total sales:` or `平均`, announces a figure of the whole table. */
export const namesFigure = (label: string): boolean => label.length <= 40 && NAMES_FIGURE.test(label.trim());

export const namesPeople = (title: string): boolean => PERSON.test(title.trim());
export const namesPeopleOrRoles = (title: string): boolean => namesPeople(title) || ROLE.test(title.trim());
export const namesPersonalIds = (title: string): boolean => PERSONAL_ID.test(title.trim());
export const namesEmails = (title: string): boolean => EMAIL.test(title.trim());
export const namesPasswords = (title: string): boolean => PASSWORD.test(title.trim());
export const namesGroups = (title: string): boolean => GROUP.test(title.trim());
export const namesCategories = (title: string): boolean => CATEGORY.test(title.trim());

/** As `Invoice no.` and `Version` do. */
export const announcesReference = (before: string): boolean => REFERENCE.test(before);

/** Where the words begin that follow a label such as `Amount in words:`. */
export function amountInWordsAt(text: string): number | undefined {
  const label = IN_WORDS.exec(text);
  return label ? label.index + label[0].length : undefined;
}

/** Replaces each house's number with its street and postcode. */
export const withoutPostalAddresses = (text: string, replace: (address: string) => string): string =>
  text.replace(POSTAL_ADDRESS, replace);

/** Whether a number between these texts counts rows, as in `Rows: 6` and `共6人`. */
export const isCountBetween = (before: string, after: string): boolean =>
  COUNT_LABEL.test(before.slice(-40)) || COUNT_UNIT.test(after);

/** `Department` in `Department: Sales`. The colon of a time or a link makes no label. */
export const labelIn = (text: string): string | undefined =>
  /^([^:：]{1,30})[:：](?!\/\/|\\)(?!(?<=\d:)\d\d)/.exec(text)?.[1].trim();

export const startsNote = (text: string): boolean => NOTE.test(text.trim());

export const isSentence = (text: string): boolean => /\s\S+\s\S*\p{Ll}{2}[.!]\s*$|[。！]\s*$/u.test(text);

/** Longer than a name or a code would be. */
export const isPhrase = (text: string): boolean =>
  /\S\s+\S+\s+\S|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{6}/u.test(text);

/** As in `Page 2`, and `Sivu 1 / 3` or `第1页 共2页` in any language. */
export function isPageNumber(text: string): boolean {
  if (text.length > 30) return false;
  const [, page, pages] = /^\D{0,12}(\d{1,4})[^\d:.,-]{1,8}(\d{1,4})\D{0,3}$/.exec(text) ?? [];
  return (
    PAGE.test(text) || /^\s*[-–—]\s*\d+\s*[-–—]\s*$/.test(text) || (Number(page) <= Number(pages) && +pages < 1000)
  );
}
