import { isTypedDate } from '#workbook';
import { namesFigure } from './survey/wording.js';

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

/** Whether `withoutFigures` needs the columns' sums for this text. */
export const mayHoldSum = (text: string): boolean => text.match(NUMBER)?.some(mayBeSum) ?? false;

/** As in `Rows:` or `人数`. */
export const namesCount = (label: string): boolean => COUNT_LABEL.test(label);

/**
 * A text around a table, without the figures of the whole table in it. `Total: 1,010` is cut down to its label, and in
 * `6 orders for 1,010` each figure gives way to an ellipsis.
 */
export function withoutFigures(text: string, whole?: WholeTable, inTotalRow = false): string {
  const capitalsAt = text.search(CAPITALS);
  const at = text.slice(0, capitalsAt < 0 ? undefined : capitalsAt).search(ANNOUNCED);
  const label = text.slice(0, Math.max(0, at));
  const isDate = /日期|\bdate\b/i.test(label) || isTypedDate(text.slice(at)) || /^\d+\s*[年月]/u.test(text.slice(at));
  if (at >= 0 && !isDate && (inTotalRow || namesFigure(label))) return label.trim();

  return (capitalsAt < 0 ? text : text.slice(0, capitalsAt).trim()).replace(NUMBER, (digits, start: number) => {
    const isCounted = namesCount(text.slice(0, start)) || COUNT_UNIT.test(text.slice(start + digits.length));
    const isCount = isCounted && valueOf(digits) === whole?.rows;
    return isCount || (mayBeSum(digits) && whole?.isSum(valueOf(digits))) ? '…' : digits;
  });
}
