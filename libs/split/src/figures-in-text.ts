import { namesFigure } from '#table';
import { isTypedDate } from '#workbook';

/** What a number around a table is compared with. */
export interface WholeTable {
  rows: number;
  isSum: (amount: number) => boolean;
}

/** As a cheque spells an amount in Chinese. */
const CAPITALS = /[零壹贰叁肆伍陆柒捌玖拾][零壹贰叁肆伍陆柒捌玖拾佰仟万亿]+[元圆]/u;
/** Digits that follow a colon, a currency sign or a word for a total. */
const ANNOUNCED = /(?<=[:：=¥￥$€£共计]\s*)-?\d|(?<=\btotal\s+)-?\d[\d,.]*\s*$/iu;
/** But for the pieces of a date, a time or a code. */
const NUMBER = /(?<![\dA-Za-z]|\d[-/.,:])\d+(?:,\d{3})*(?:\.\d+)?(?![\dA-Za-z%年月日号]|[-/.,:]\d)/g;
const YEAR = /^(?:19|20)\d\d$/;
const COUNTED = '(?:row|record|line|item|order|employee|customer|result)s?|entries|people|staff|(?:head)?count';
const COUNT_LABEL = new RegExp(String.raw`(?:\b(?:${COUNTED})|[人条笔行户件]数|记录数?)\s*[:：=]?\s*$`, 'i');
const COUNT_UNIT = new RegExp(String.raw`^\s*(?:(?:${COUNTED})\b|[人名位条笔行户项个家份])`, 'i');

const valueOf = (digits: string): number => Number(digits.replaceAll(',', ''));

/** A small number or a year equals a column's sum too often by chance. */
const mayBeSum = (digits: string): boolean => digits.length >= 3 && !YEAR.test(digits);

/** Whether `rewordingOf` needs the columns' sums for this text. */
export const mayHoldSum = (text: string): boolean => text.match(NUMBER)?.some(mayBeSum) ?? false;

/** As in `Rows:` or `人数`. */
export const namesCount = (label: string): boolean => COUNT_LABEL.test(label);

/** A text around a table that has figures of the whole table in it. */
export interface Rewording {
  /** What a part with this many data rows shows instead. */
  forPart: (rows: number) => string;
  /** False if its only figure is a count of the rows, which each part makes anew. */
  losesFigure: boolean;
}

export const RECOUNTED: Rewording = { forPart: String, losesFigure: false };
export const cutTo = (label: string): Rewording => ({ forPart: () => label.trim(), losesFigure: true });

/** `Total: 1,010` is cut down to its label. In `6 orders for 1,010` the count becomes the part's, and the sum `…`. */
export function rewordingOf(text: string, whole?: WholeTable, inTotalRow = false): Rewording | undefined {
  const capitalsAt = text.search(CAPITALS);
  const kept = capitalsAt < 0 ? text : text.slice(0, capitalsAt).trim();
  const isCount = (digits: string, start: number): boolean =>
    valueOf(digits) === whole?.rows &&
    (namesCount(kept.slice(0, start)) || COUNT_UNIT.test(kept.slice(start + digits.length)));
  const numbers = [...kept.matchAll(NUMBER)];
  const counts = numbers.filter(({ 0: digits, index }) => isCount(digits, index));
  const others = numbers.filter((number) => !counts.includes(number));

  const at = kept.search(ANNOUNCED);
  const isOnlyCount = others.length === 0 && counts.some(({ index }) => index === at);
  if (at >= 0 && !isOnlyCount && !announcesDate(kept, at) && (inTotalRow || namesFigure(kept.slice(0, at))))
    return cutTo(kept.slice(0, at));

  const sums = new Set(
    others.map(([digits]) => digits).filter((each) => mayBeSum(each) && whole?.isSum(valueOf(each))),
  );
  const losesFigure = capitalsAt >= 0 || sums.size > 0;
  const forPart = (rows: number): string =>
    kept.replace(NUMBER, (digits, start: number) =>
      isCount(digits, start) ? String(rows) : sums.has(digits) ? '…' : digits,
    );
  return losesFigure || counts.length > 0 ? { forPart, losesFigure } : undefined;
}

const announcesDate = (text: string, at: number): boolean =>
  /日期|\bdate\b/i.test(text.slice(0, at)) || isTypedDate(text.slice(at)) || /^\d+\s*[年月]/u.test(text.slice(at));
