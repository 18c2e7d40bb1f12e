/** Finds the numbers in a text, and tells figures from those that count nothing. In doubt a number is a figure. */
import { amountInWordsAt, announcesReference, withoutPostalAddresses } from '#table';
import { isCurrencyCode, isMagnitude, isMonth, isWeek } from './locale-words.js';

export interface Numeral {
  /** All but a `figure` are harmless, unless they turn out to be somebody's value. A `code` may be a phone number. */
  kind: 'figure' | 'small' | 'year' | 'code';
  start: number;
  end: number;
  /** Its value with a decimal point, and with a decimal comma. NaN for a way that cannot be. */
  point: number;
  comma: number;
}

const LARGEST_SMALL = 12;
const DIGIT = /\p{Nd}/u;
const LIKE_ASCII: Partial<Record<string, string>> = { '٫': '.', '٬': ',', '’': "'", '−': '-', '–': '-' };

/** Every script has its digits in runs of ten, from zero up. */
export function digitOf(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Keeps each character in its place. A full-width comma stays, since it parts two numbers. */
export const inAscii = (text: string): string =>
  text.replace(/[^ -~\n]/gu, (sign) => {
    if (DIGIT.test(sign)) return String(digitOf(sign)).padStart(sign.length, '0');
    if (/[\u00a0\u2009\u202f]/.test(sign)) return ' ';
    return /[！-＋－-～]/.test(sign) ? sign.normalize('NFKC') : (LIKE_ASCII[sign] ?? sign);
  });

const DAY = '(?:[0-2]?\\d|3[01])';
const MONTH = '(?:0?\\d|1[0-2])';
const YEAR = '(?:19|20)\\d\\d';
const alone = (...patterns: string[]): string => `(?<!\\d[.,']?)(?:${patterns.join('|')})(?![.,']?\\d)`;

/** Dates, times, ordinals and units that their signs alone give away. */
const COUNTS_NOTHING = new RegExp(
  [
    alone(
      `\\d{4}[-/]${MONTH}[-/]${DAY}|\\d{3}[-/]${MONTH}[-/]${DAY}(?!-\\d{2,3}\\b(?![-/]))`,
      `\\d{4}\\. ?${MONTH}\\. ?${DAY}`,
      `${DAY}(?:[-/]${DAY}[-/]|\\. ?${DAY}\\. ?)(?:\\d{4}|\\d\\d)`,
      `${YEAR}(?:[-/](?:${YEAR}|\\d\\d?))`,
      `(?:[0-4]?\\d|5[0-3])/${YEAR}|${MONTH}-${YEAR}`,
      `${DAY}/${MONTH}|${MONTH}/${DAY}|(?:[0-2]\\d|3[01])\\.(?:0\\d|1[0-2])\\.`,
      '(?:[01]?\\d|2[0-3])h[0-5]\\d',
      '(?:[01]?\\d|2[0-4]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?',
    ),
    `(?<!\\d[.,]?)(?:\\d{3,4} ?[年년]|(?:\\d\\d[年년] ?)?${MONTH} ?[月월]|(?:${DAY}[-~至])?${DAY} ?[日일号號]|\\d\\d? ?[时時点點周週주](?:\\d\\d?分)?)`,
    // A day before any word and a year, a day after a year and any word, and a time with a point after a date.
    `(?<![\\d.,])${DAY}(?=\\.? [\\p{Lu}\\p{Lo}][\\p{L}\\p{M}]{2,},? ${alone(YEAR)})|(?<=${YEAR}\\. \\p{L}{3,} )${DAY}(?![.,]?\\d)`,
    `(?<=\\d[-/.]${YEAR},? (?:\\p{Ll}{1,5}\\.? ){0,2})${alone('(?:[01]?\\d|2[0-3])\\.[0-5]\\d')}(?! ?[%\\p{Sc}])`,
    `(?<![\\d.,])${DAY}\\.(?:${MONTH}\\.)?(?= ?-\\s?\\d\\d?\\.${MONTH}\\.)|\\b20(?=_)|(?<=\\p{L} '|\\b[QH][1-4][ /-])\\d\\d(?![.,']?\\d)`,
    '第 ?\\d+(?![.,]?\\d)|共 ?\\d+ ?[页頁]',
    `(?<![\\d.,])${DAY}(?:st|nd|rd|th|er?|ème|[ºª])(?!\\p{L})`,
    `(?<=\\b(?:FY|CY|[QH][1-4]) ?[-/']?)${alone(YEAR)}|${alone(YEAR)}(?= ?[-/]?[QH][1-4]\\b)`,
    "(?<![\\d.,])1(?:[ ,.']?000){1,3}'?s\\b|(?<=(?:\\b(?:[Ii]n|en|em|x|per|[Uu]nits?:?)|×) ?)1(?:[ ,.']?000){1,3}(?![.,]?\\d)",
    // What numbers a list's entry, or a short text's first page.
    '(?<=^ *[(]?|[:;。] *[(]?)(?:\\d|1[0-2])(?:[)、]|\\.(?= ?\\p{L}))',
    '(?<=^\\p{L}{1,12} )1 ?(?:/|\\p{L}{1,5}) ?\\d{1,3}$',
  ].join('|'),
  'gmu',
);

/** No amount starts with a zero or a plus, has hyphens in it, or has groups of other than three digits. */
const PHONE = [
  '\\+\\d[\\d ()./-]{6,}\\d',
  '\\(\\d{2,5}\\) ?\\d[\\d -]{4,}\\d',
  '0\\d+(?:[ /-]\\d{2,}|\\.\\d\\d(?=\\.\\d|\\b(?<=\\.\\d\\d\\.\\d\\d)))+',
  '\\d{2,}(?:-\\d{2,}){2,}|\\d{3}-\\d{4}',
  '\\d{2,4}(?: \\d{4}){2,}(?: \\d{1,3})?|\\d{3}[ .]\\d{3}[ .]\\d{4}',
  `${YEAR}/\\d{3,6}|\\d{3,6}:${YEAR}|\\d{3}(?: \\d{3}){2} \\d{5}|\\d{6,}-\\d{1,4}|\\d{5}-\\d{3,4}`,
  '\\d{1,3}(?:\\.\\d{3}){2}(?:/\\d{4})?-\\d\\d?',
  '0\\d+|\\d{9,}(?<!0000)',
].join('|');
const AMOUNT = "\\d{1,3}(?:[ ']\\d{3}(?!\\d))+(?:[.,]\\d+)?|\\d+(?:[.,]\\d+)*";
const PHONE_OR_AMOUNT = new RegExp(`(${PHONE})(?![.,]?\\d)|${AMOUNT}`, 'g');

const CHINESE_DIGITS = ['〇零', '一壹', '二两兩贰貳弐', '三叁參参', '四肆', '五伍', '六陆陸', '七柒', '八捌', '九玖'];
const CHINESE_DIGIT = `[${CHINESE_DIGITS.slice(1).join('')}]`;
/** A digit with a power of ten, which no name such as 张三 and no unit such as 万元 has. Or capitals, as on a cheque. */
const IN_CHINESE = new RegExp(
  `(?<![第${CHINESE_DIGITS.join('')}十])(?:${CHINESE_DIGIT}[十拾百佰千仟万萬亿億]|十[三四五六七八九万萬亿億]|拾${CHINESE_DIGIT}|[壹贰貳叁肆伍陆柒捌玖拾][元圆圓])` +
    `[${CHINESE_DIGITS.join('')}十拾百佰千仟万萬亿億]*(?![${CHINESE_DIGITS.join('')}十年日号號])`,
  'gu',
);

/** As a cheque or an invoice repeats its total. */
const IN_ENGLISH =
  /\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|\w{3,5}ty)[ -](?:hundred|thousand|lakh|crore|[mb]illion)\b/gi;

/** In any other language it has a label, or two words such as `million` and `thousand`. */
function spelledAmountIn(text: string): Numeral[] {
  const words = text.match(/[\p{L}\p{M}]{3,}/gu) ?? [];
  const hasMagnitudes = words.length > 4 && new Set(words.filter(isMagnitude)).size > 1;
  const start = amountInWordsAt(text) ?? (hasMagnitudes ? 0 : undefined);
  return start === undefined ? [] : [{ kind: 'figure', start, end: text.length, point: NaN, comma: NaN }];
}

/** Of a web page, a mailbox or a bank account. */
const ADDRESS =
  /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: \d{1,2})?(?![.,]?\d)|(?:https?:\/\/|www\.)[!-~]+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+/g;
const NEAR = 24;
const WORD_BEFORE = /([\p{L}\p{M}]+)\.?[ ,-]{0,2}(?:de |\d\d?(?:,| ?-) ?)?$/u;
const WORD_AFTER = /^(?: ?- ?\d\d?)?[.»"”]?(?: de| of)?[ -]?([\p{L}\p{M}]+)/u;
const CURRENCY_BEFORE = /(?:\p{Sc}|\b(?:Rs|Rp|kr)\.?) ?-?$/u;
const CURRENCY_AFTER = /^ ?(?:\p{Sc}|[元円원块万萬亿億千百만억천])/u;
/** Capitals and digits with no space between, as in `W-2`, `FY26` and `INV-2026-001`. */
const CODE_BEFORE = /(?<!\p{L})(?:(\p{Lu}{1,5})[-_/]?(?:\d+(?:\p{Lu}+|[-_/]))*|v)$|[#№§] ?$/u;

function valueOf(digits: string, mark: string, separator: string): number {
  const [whole, fraction = '', more] = digits.split(mark) as [string, string?, string?];
  const isGrouped = !whole.includes(separator) || whole.length - whole.lastIndexOf(separator) === 4;
  return more === undefined && isGrouped && !fraction.includes(separator)
    ? Number(`${whole.replace(/\D/g, '')}.${fraction}`)
    : NaN;
}

/** It has one digit before its zeros, as factors and limits do. */
export const isRound = (value: number): boolean => /^\d(?:e|$)/.test(Math.abs(value).toExponential());

/** What a number is that stands alone, as in a cell. */
export function kindOfNumber(value: number): Numeral['kind'] {
  if (!Number.isInteger(value) || value < 0) return 'figure';
  if (value <= LARGEST_SMALL) return 'small';
  if (value >= 1990 && value < 2040 && value !== 2000) return 'year';
  return (value >= 1e8 && value % 1e4 > 0) || /^20[0-4]\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])?$/.test(String(value))
    ? 'code'
    : 'figure';
}

/** The years of the Buddhist era, and those of the Islamic and Persian ones, in the scripts that use them. */
function isLocalYear(digits: string, before: string, after: string): boolean {
  if (/^25[5-8]\d$/.test(digits)) return /(?:ปี\S*|พ\.ศ\.|\d\/) ?$/u.test(before);
  return /^14[0-5]\d$/.test(digits) && (/(?:سال|عام|سنة) $/u.test(before) || /^ ?ه/u.test(after));
}

/** Undefined for a part of a date. */
function kindOfDigits(digits: string, isPhone: boolean, before: string, after: string): Numeral['kind'] | undefined {
  const [previous, next] = [WORD_BEFORE.exec(before)?.[1] ?? '', WORD_AFTER.exec(after)?.[1] ?? ''];
  const isMoney = CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(after) || [previous, next].some(isCurrencyCode);
  const code = CODE_BEFORE.exec(before);
  const isWhole = /^\d+$/.test(digits);
  const alone = isWhole ? kindOfNumber(Number(digits)) : undefined;

  const era = /\p{sc=Arab}/u.test(previous)
    ? /^(?:1[49]|20)\d\d$/
    : /\p{sc=Thai}/u.test(previous)
      ? /^2[05]\d\d$/
      : /^(?:19|20)\d\d$/;
  const mayBeDate = isWhole && (Number(digits) <= 31 || era.test(digits));
  if (mayBeDate && !code && !CURRENCY_BEFORE.test(before) && (isMonth(previous) || isMonth(next))) return undefined;
  if (isLocalYear(digits, before, after) || (isWhole && !isMoney && Number(digits) <= 53 && isWeek(previous)))
    return undefined;
  // A title may end in its year and go on with its currency.
  if (alone === 'year' && !CURRENCY_BEFORE.test(before) && !CURRENCY_AFTER.test(after)) return 'year';
  if (isMoney && !/^0+$/.test(digits)) return 'figure';
  if (isPhone || (code && (isWhole || !code[1]))) return 'code';
  if (alone !== 'small' && /^[\d ]+$|^\d\d?(?:\.\d\d?)+$/.test(digits) && announcesReference(before)) return 'code';
  if (alone === 'small') return isMagnitude(next) && (next.length > 2 || after.startsWith(next)) ? 'figure' : alone;
  return alone ?? (/^(?:20[0-4]\d\.(?:0?\d|1[0-2])|(?:0\d|1[0-2])\.20[0-4]\d)$/.test(digits) ? 'year' : 'figure');
}

const blanked = (found: string): string => '\0'.repeat(found.length);

/** In order, without those that are plainly part of a date, a time, a unit or a numbering. */
export function numeralsIn(written: string): Numeral[] {
  if (!/[\p{Nd}\p{sc=Han}]/u.test(written) && written.search(IN_ENGLISH) < 0) return spelledAmountIn(written);
  const text = inAscii(written).replace(COUNTS_NOTHING, blanked);
  const numerals: Numeral[] = [];
  const withoutAddresses = withoutPostalAddresses(text.replace(ADDRESS, blanked), blanked);
  for (const { 0: digits, 1: phone, index: start } of text.matchAll(PHONE_OR_AMOUNT)) {
    const end = start + digits.length;
    const before = text.slice(Math.max(0, start - NEAR), start);
    const kind =
      withoutAddresses[start] === '\0' ? 'code' : kindOfDigits(digits, !!phone, before, text.slice(end, end + NEAR));
    const sign = kind === 'figure' && /(?:^|[\s:=(])-$/.test(before) ? -1 : 1;
    const plain = phone ? digits.replace(/\D/g, '') : digits;
    const [point, comma] = [sign * valueOf(plain, '.', ','), sign * valueOf(plain, ',', '.')];
    if (kind) numerals.push({ kind, start: sign < 0 ? start - 1 : start, end, point, comma });
  }
  for (const { 0: words, index: start } of [...text.matchAll(IN_CHINESE), ...text.matchAll(IN_ENGLISH)])
    numerals.push({ kind: 'figure', start, end: start + words.length, point: NaN, comma: NaN });
  numerals.push(...spelledAmountIn(written));
  return numerals.sort((one, other) => one.start - other.start);
}
