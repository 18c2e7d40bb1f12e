const FIGURE = /^[\s(+\-−¥￥$€£]*\d[\d\s.,']*[)%元€]{0,2}\s?$/;
const DATE = /^\s?\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}/;
const LONGEST_FIGURE = 40;

/** Short enough that it is no phone or identity number, and with no zero in front that would be lost. */
const AMOUNT = /^-?(?:0|[1-9]\d{0,9}|[1-9]\d{0,2}(,\d{3}){1,3})(?:\.(\d{1,4}))?$/;

/** Whether a text looks like a number in anyone's spelling, as every number in a CSV or a web page is text. */
export const isFigureText = (text: string): boolean => text.length < LONGEST_FIGURE && FIGURE.test(text);

export const isTypedDate = (text: string): boolean => DATE.test(text);

/** The number and number format that show as exactly this text, if it is plainly an amount. */
export function amountOf(text: string): { value: number; pattern: string } | undefined {
  const match = AMOUNT.exec(text);
  if (!match || text.replace(/\D/g, '').length > 15) return undefined;
  const [, grouped, decimals] = match;
  const pattern = (grouped ? '#,##0' : '0') + (decimals ? `.${'0'.repeat(decimals.length)}` : '');
  return { value: Number(text.replaceAll(',', '')), pattern: pattern === '0' ? 'General' : pattern };
}
