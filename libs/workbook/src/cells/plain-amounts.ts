export interface PlainAmount {
  value: number;
  /** The number format that shows the value as it was typed. */
  pattern: string;
}

/** Short enough that it is no phone or identity number, and with no zero in front that would be lost. */
const PLAIN_AMOUNT = /^-?(?:0|[1-9]\d{0,9}|[1-9]\d{0,2}(,\d{3}){1,3})(?:\.(\d{1,4}))?$/;
/** `1.250` and `1,250` are each a thousand times more in one country than in another. */
const EITHER_WAY = /^-?[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_DECIMAL_COMMA = /^-?(?:[\d. \u00a0]*\d,\d+|[1-9]\d{0,2}(?:\.\d{3}){2})(?: ?\D{1,3})?$/;

function amountOf(text: string): PlainAmount | undefined {
  const match = PLAIN_AMOUNT.exec(text);
  if (!match || text.replace(/\D/g, '').length > 15) return undefined;
  const [, grouped, decimals] = match;
  const pattern = (grouped ? '#,##0' : '0') + (decimals ? `.${'0'.repeat(decimals.length)}` : '');
  return { value: Number(text.replaceAll(',', '')), pattern: pattern === '0' ? 'General' : pattern };
}

/** Which texts of a CSV or a web page become numbers in a workbook. Show it all of them before asking about any. */
export class PlainAmounts {
  private readonly seen = { point: 0, comma: 0, eitherWay: 0 };

  see(text: string): void {
    if (text.length > 30 || !/[.,]/.test(text)) return;
    if (EITHER_WAY.test(text)) this.seen.eitherWay++;
    else if (PLAIN_AMOUNT.test(text)) this.seen.point++;
    else if (WITH_DECIMAL_COMMA.test(text)) this.seen.comma++;
  }

  /** Undefined for what stays text. That includes a figure of two readings, unless the others settle it. */
  of(text: string): PlainAmount | undefined {
    const { point, comma, eitherWay } = this.seen;
    const isSettled = comma === 0 && point >= (eitherWay < 3 ? 1 : 2);
    return isSettled || !EITHER_WAY.test(text) ? amountOf(text) : undefined;
  }
}
