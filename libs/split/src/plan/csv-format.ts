import iconv from 'iconv-lite';
import type { CsvInput } from '#workbook';

/** Without it Excel takes a CSV to be in the computer's own code page. */
const BYTE_ORDER_MARK = '\ufeff';

/** How parts are written so that Excel opens them in columns, with their accents. */
export interface CsvFormat {
  extension: string;
  delimiter: string;
  /** What comes before the first row. */
  start: string;
  /** Takes whole lines in UTF-8. */
  encoded: (lines: Buffer) => Buffer;
}

export function formatOf({ sheets: [sheet], delimiter }: CsvInput, fileName: string): CsvFormat {
  const plain = { extension: 'csv', delimiter, start: BYTE_ORDER_MARK, encoded: (lines: Buffer): Buffer => lines };
  // Excel opens a tab-separated `.csv` as one column, so tabs stay only in a file that is named for them.
  if (delimiter === '\t')
    return /\.tsv$/i.test(fileName) ? { ...plain, extension: 'tsv' } : { ...plain, delimiter: ',' };
  if (!sheet.declaresDelimiter) return plain;
  const declaration = `sep=${delimiter}\r\n`;
  if (/^(utf|ucs)/i.test(sheet.encoding)) return { ...plain, start: BYTE_ORDER_MARK + declaration };
  // Excel ignores the mark of a file that declares its delimiter, so such a file's code page must stay.
  return { ...plain, start: declaration, encoded: (lines) => iconv.encode(lines.toString(), sheet.encoding) };
}
