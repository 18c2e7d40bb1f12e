import { type Row, shownText } from '#workbook';
import { isPageNumber } from '../wording.js';

export const textsOf = ({ cells }: Row): string[] => cells.flatMap((cell) => shownText(cell).trim() || []);

/** Empty for a row that is only a page number. */
export const wordingOfRow = (row: Row): string =>
  textsOf(row)
    .filter((text) => !isPageNumber(text))
    .join('\n');
