/** Whether a cell came back as it was sent. Saving a file again, above all as text, changes how values are stored. */
import { type Cell, isTypedDate, keyOf, plainNumber, shownText } from '#workbook';

const PLAIN_NUMBER = /^-?\d{1,15}(\.\d+)?$/;
const AMOUNT = /^[-(]?\D{0,3}\d[\d.,\s']*\D{0,3}$/;

function ofText(typed: string): string {
  const text = keyOf(typed);
  return PLAIN_NUMBER.test(text) ? plainNumber(Number(text)) : text;
}

function ofValue(cell: Cell | undefined): string {
  if (cell?.type === 'date') return plainNumber(Math.round(cell.value * 86_400) / 86_400);
  return cell?.type === 'number' ? plainNumber(cell.value) : ofText(shownText(cell));
}

/** Each computer writes a date and an amount in its own way, so only their digits are compared. */
function ofSpelling(typed: string): string {
  const text = keyOf(typed);
  if (isTypedDate(text)) {
    const [one, two, three, ...clock] = (text.match(/\d+/g) ?? []).map((digits) => Number(digits) % 100);
    return `${[one, two, three].sort().join()} ${clock.join(':').replace(/(^|:)0(:0)*$/, '')}`;
  }
  if (!AMOUNT.test(text) || /\p{L}/u.test(text)) return text;
  const digits = text
    .replace(/([.,]\d{0,2}?)0{1,2}(?=\D*$)(?<![.,]\d{3})/, '$1')
    .replace(/[.,\s'](?=\d{3})|[^\d.,]/g, '');
  return (/^[-(]/.test(text) ? '-' : '') + digits.replace(',', '.').replace(/^0+(?=\d)|\.$/g, '');
}

export interface Likeness {
  /** Equal for cells that hold the same. */
  keyOf: (cell: Cell | undefined) => string;
  isSame: (sent: Cell | undefined, returned: Cell | undefined) => boolean;
}

const BY_VALUE: Likeness = {
  keyOf: ofValue,
  isSame: (sent, returned) => sent?.value === returned?.value || ofValue(sent) === ofValue(returned),
};

/** A text file holds what each cell showed, or else its bare value. */
const BY_SPELLING: Likeness = {
  keyOf: (cell) => ofSpelling(shownText(cell)),
  isSame: (sent, returned) =>
    BY_VALUE.isSame(sent, returned) || BY_SPELLING.keyOf(sent) === BY_SPELLING.keyOf(returned),
};

export const likenessFor = (isText: boolean): Likeness => (isText ? BY_SPELLING : BY_VALUE);
