/** Every number of a CSV or a web page is text, in its author's spelling. */

const CURRENCY_CODES = Intl.supportedValuesOf('currency').join('|');
const CURRENCY = `(?:[A-Z]{0,2}\\p{Sc}|${CURRENCY_CODES}|RMB|Rs\\.?|Rp|RM|kr\\.?|zł|Kč|Ft|lei|руб\\.?|TL|万?元|円|원)`;
const WRITTEN_AMOUNT = new RegExp(
  `^[\\s(+\\-−△▲]*(?:${CURRENCY}\\s?)?[(+\\-−]?(\\d(?:[\\d\\s.,'’]*\\d)?|[.,]\\d+)[.,]?\\s?[)%]?\\s?${CURRENCY}?[)\\-−]?\\s*$`,
  'u',
);
const BARE_NUMBER = /^-?\d+(?:\.\d+)?$/;
const NEGATIVE = /[-−(△▲]/;
const LONGEST = 40;

/** A text does not say whether `1.234` has decimals, so it is read both ways. NaN for a way that cannot be. */
export interface Amount {
  point: number;
  comma: number;
}

export function amountIn(text: string): Amount | undefined {
  if (text.length > LONGEST) return undefined;
  if (BARE_NUMBER.test(text)) {
    const point = Number(text);
    return { point, comma: text.includes('.') ? read(text, ',', '.') * Math.sign(point) : point };
  }
  const digits = WRITTEN_AMOUNT.exec(text)?.[1];
  if (digits === undefined) return undefined;
  const sign = NEGATIVE.test(text) ? -1 : 1;
  return { point: sign * read(digits, '.', ','), comma: sign * read(digits, ',', '.') };
}

function read(digits: string, mark: string, separator: string): number {
  const [whole, fraction = '', more] = digits.split(mark) as [string, string?, string?];
  const lastGroup = whole.lastIndexOf(separator);
  const isGrouped = lastGroup < 0 || whole.length - lastGroup === 4;
  return more === undefined && isGrouped ? Number(`${whole.replace(/\D/g, '')}.${fraction}`) : NaN;
}

/** A typed total is often rounded, but only one of three digits or more may be. */
export function equalsSum(typed: number, sum: number): boolean {
  const difference = Math.abs(typed - sum);
  if (difference <= 1e-6 + 1e-12 * Math.abs(sum)) return true;
  if (!(difference <= 0.5) || significantDigits(typed) < 3) return false;
  const decimals =
    String(Number(typed.toPrecision(15)))
      .split('.')
      .at(1)?.length ?? 0;
  return difference <= 0.5 * 10 ** -decimals + 1e-9;
}

/** The more it has, the less likely it equals a sum by chance. */
export const significantDigits = (value: number): number =>
  Math.abs(value)
    .toExponential(11)
    .replace(/\.|0*e.*/g, '').length;
