/** OpenDocument spells a number format as elements (ODF 1.3, part 3, 16.29), and Excel as a pattern. */
import { attribute, child, childrenOf, localName, textOf, type XmlElement } from '../../xml/tree.js';

const MOST_DIGITS = 30;
const MOST_SECTIONS = 4;
const LONGEST_PATTERN = 255;
const COLOR_NAMES: Partial<Record<string, string>> = {
  '#000000': '[Black]',
  '#0000ff': '[Blue]',
  '#00ff00': '[Green]',
  '#00ffff': '[Cyan]',
  '#ff0000': '[Red]',
  '#ff00ff': '[Magenta]',
  '#ffff00': '[Yellow]',
  '#ffffff': '[White]',
};
/** By the conditions of the sections before the last, those that Excel's sections have without saying so. */
const USUAL_CONDITIONS = ['>=0', '>0 <0', '>0 <0 =0'];

/** Windows' numbers for the languages in which months and days are named. */
const LOCALES = new Map(
  'zh:804 zh-TW:404 zh-HK:C04 ja:411 ko:412 de:407 fr:40C es:C0A it:410 pt:816 pt-BR:416 nl:413 pl:415 ru:419 tr:41F'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);
/** By how it writes a one: the everyday numerals of Chinese, and the capitals for amounts. */
const NUMERALS = new Map([
  ['一', '[DBNum1][$-804]'],
  ['壹', '[DBNum2][$-804]'],
]);

const countIn = (piece: XmlElement, name: string): number | undefined => {
  const given = attribute(piece, name);
  return given === undefined ? undefined : Math.max(0, Math.min(MOST_DIGITS, parseInt(given) || 0));
};

function literal(words: string, kind: string): string {
  if (kind === 'percentage-style' && words.includes('%'))
    return words
      .split(/%(.*)/s, 2)
      .map((side) => literal(side, ''))
      .join('%');
  const isPlain = /^(date|time)-style$/.test(kind) ? /^[-/:., ]*$/ : /^[-+() $]*$/;
  return isPlain.test(words) ? words : `"${words.replaceAll('"', '"\\""')}"`;
}

/** LibreOffice writes Excel's `_)` as a space, and says apart whose width it has: each a character and its place. */
function textPattern(piece: XmlElement, kind: string): string {
  const words = textOf(piece);
  let [pattern, done] = ['', 0];
  for (const [, character, place] of (attribute(piece, 'blank-width-char') ?? '').matchAll(/(.)(\d*)_?/g)) {
    const at = Math.max(done, Number(place));
    if (words[at] !== ' ') continue;
    pattern += `${literal(words.slice(done, at), kind)}_${character}`;
    done = at + Math.min(/[\w€£¥$]/.test(character) ? 2 : 1, /^ */.exec(words.slice(at))?.[0].length ?? 1);
  }
  return pattern + literal(words.slice(done), kind);
}

function digitsPattern(piece: XmlElement, kind: string): string {
  const decimals = countIn(piece, 'decimal-places');
  const least = countIn(piece, 'min-integer-digits') ?? 0;
  const isGrouped = attribute(piece, 'grouping') === 'true';
  const embedded = childrenOf(piece, 'embedded-text').map((text) => ({ at: countIn(text, 'position') ?? 0, text }));
  const isBare = decimals === undefined && least <= 1 && !isGrouped && embedded.length === 0;
  if (isBare && kind === 'number-style' && localName(piece.name) === 'number') return 'General';

  const blanks = Math.min(least, countIn(piece, 'max-blank-integer-digits') ?? 0);
  const places = Math.max(
    1,
    isGrouped ? 4 : 0,
    countIn(piece, 'exponent-interval') ?? 0,
    ...embedded.map(({ at }) => at + 1),
  );
  const digits = [...('?'.repeat(blanks) + '0'.repeat(least - blanks)).padStart(places, '#')];
  if (isGrouped) digits[digits.length - 4] += ',';
  for (const { at, text } of embedded) digits[digits.length - 1 - at] += literal(textOf(text), '');

  const replacement = attribute(piece, 'decimal-replacement');
  const fixed = Math.min(decimals ?? 0, countIn(piece, 'min-decimal-places') ?? (replacement === '' ? 0 : MOST_DIGITS));
  const fraction = decimals ? `.${'0'.repeat(fixed).padEnd(decimals, replacement === ' ' ? '?' : '#')}` : '';
  const thousands = Math.round(Math.log10(Number(attribute(piece, 'display-factor'))) / 3);
  return digits.join('') + fraction + ','.repeat(thousands > 0 && thousands < 6 ? thousands : 0);
}

function fractionPattern(piece: XmlElement): string {
  const least = countIn(piece, 'min-integer-digits');
  const places = (name: string): string => '?'.repeat(countIn(piece, name) || 1);
  const fixed = /^[1-9]\d{0,5}$/.exec(attribute(piece, 'denominator-value') ?? '')?.[0];
  const whole = least === undefined ? '' : `${'0'.repeat(least) || '#'} `;
  return `${whole}${places('min-numerator-digits')}/${fixed ?? places('min-denominator-digits')}`;
}

/** Undefined for a piece that Excel has no code for, such as the week of the year. */
function piecePattern(piece: XmlElement, kind: string): string | undefined {
  const isLong = attribute(piece, 'style') === 'long';
  const code = (short: string, long = short + short): string => (isLong ? long : short);
  switch (localName(piece.name)) {
    case 'text':
      return textPattern(piece, kind);
    case 'number':
      return digitsPattern(piece, kind);
    case 'scientific-number':
      return `${digitsPattern(piece, kind)}E+${'0'.repeat(countIn(piece, 'min-exponent-digits') || 2)}`;
    case 'fraction':
      return fractionPattern(piece);
    case 'currency-symbol':
      return textOf(piece) && `"${textOf(piece).replaceAll('"', '')}"`;
    case 'fill-character':
      return `*${textOf(piece).charAt(0) || ' '}`;
    case 'text-content':
      return '@';
    case 'boolean':
      return 'General';
    case 'year':
      return attribute(piece, 'calendar')?.match(/gengou|ROC/) ? 'e' : code('yy');
    case 'month':
      return attribute(piece, 'textual') === 'true' ? code('mmm', 'mmmm') : code('m');
    case 'day':
      return code('d');
    case 'day-of-week':
      return code('ddd', 'dddd');
    case 'era':
      return code('g', 'ggg');
    case 'hours':
      return code('h');
    case 'minutes':
      return code('m');
    case 'seconds': {
      const decimals = Math.min(3, countIn(piece, 'decimal-places') ?? 0);
      return code('s') + (decimals ? `.${'0'.repeat(decimals)}` : '');
    }
    case 'am-pm':
      return 'AM/PM';
    case 'quarter':
    case 'week-of-year':
      return undefined;
  }
  return '';
}

function languageCodeOf(style: XmlElement, pieces: (string | undefined)[]): string {
  const numerals = NUMERALS.get(attribute(style, 'transliteration-format') ?? '');
  const language = attribute(style, 'language') ?? '';
  const locale = LOCALES.get(`${language}-${attribute(style, 'country')}`) ?? LOCALES.get(language);
  const hasNames = pieces.some((piece) => /^(mmm|ddd|AM)/.test(piece ?? ''));
  return numerals ?? (locale && hasNames ? `[$-${locale}]` : '');
}

function sectionOf(style: XmlElement): string {
  const kind = localName(style.name);
  const pieces = childrenOf(style).map((piece) => piecePattern(piece, kind));
  if (pieces.includes(undefined)) return 'yyyy-mm-dd';
  const first = pieces.findIndex((piece) => /^[hms]/.test(piece ?? ''));
  if (attribute(style, 'truncate-on-overflow') === 'false' && first >= 0)
    pieces[first] = pieces[first]?.replace(/^[hms]+/, '[$&]');
  return (
    (COLOR_NAMES[attribute(child(style, 'text-properties'), 'color')?.toLowerCase() ?? ''] ?? '') +
    languageCodeOf(style, pieces) +
    pieces.join('')
  );
}

/** `styleNamed` finds the styles that this one gives for other values, such as those below zero. */
export function patternOfStyle(style: XmlElement, styleNamed: (name: string) => XmlElement | undefined): string {
  const mapped = childrenOf(style, 'map').flatMap((map) => {
    const other = styleNamed(attribute(map, 'apply-style-name') ?? '');
    const [, condition] =
      /^value\(\)((?:[<>]=?|!?=)-?[\d.]+(?:E[+-]?\d+)?)$/.exec(
        attribute(map, 'condition')?.replaceAll(' ', '') ?? '',
      ) ?? [];
    return other && condition ? { condition: condition.replace('!=', '<>'), pattern: sectionOf(other) } : [];
  });
  const conditions = mapped.map(({ condition }) => condition).join(' ');
  const isForText = localName(style.name) === 'text-style';
  const isUsual =
    USUAL_CONDITIONS.includes(conditions) || (isForText && /^(>=0 <0|<=1\.79\d*E\+308)$/.test(conditions));
  // Only two sections may name a condition. A third is for all other numbers.
  const sections = mapped
    .slice(0, isUsual || isForText ? MOST_SECTIONS - 1 : 2)
    .map(({ condition, pattern }, at) => (isUsual || at > 1 ? pattern : `[${condition}]${pattern}`));
  const pattern = [...sections, sectionOf(style)].join(';');
  return pattern.length > LONGEST_PATTERN ? sectionOf(style).slice(0, LONGEST_PATTERN) : pattern;
}
