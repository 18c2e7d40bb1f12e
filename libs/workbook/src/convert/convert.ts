/** Other formats become an xlsx file, which then takes the road of any other. Each reader fills a `ConvertedBook`. */
import { text } from '#contract';
import type { CellSet } from '../cells/cell-set.js';
import { unreadable } from '../errors.js';
import type { TextFile } from '../input/text-file.js';
import type { Package } from '../package/package.js';
import { readHtml } from './html/read-html.js';
import { readFlatOds, readOds } from './ods/read-ods.js';
import { ConvertedBook } from './target/converted-book.js';
import type { EncodingFinder } from './xls/code-page.js';
import { readXls } from './xls/read-xls.js';
import { readXlsb } from './xlsb/read-xlsb.js';
import { readXml2003 } from './xml2003/read-xml2003.js';

export type ForeignFile =
  | { format: 'xls'; stream: Buffer; findEncoding: EncodingFinder }
  /** `main` is the path of the workbook's own entry. */
  | { format: 'xlsb'; source: Package; main: string }
  | { format: 'ods'; source: Package }
  | { format: 'HTML'; source: TextFile }
  | { format: 'XML'; source: TextFile; isOpenDocument: boolean };

async function* textOfFile(source: TextFile): AsyncGenerator<string> {
  for await (const chunk of source.chunks()) yield chunk.text;
}

function read(file: ForeignFile, book: ConvertedBook): Promise<void> {
  switch (file.format) {
    case 'xls':
      return readXls(file.stream, file.findEncoding, book);
    case 'xlsb':
      return readXlsb(file.source, file.main, book);
    case 'ods':
      return readOds(file.source, book);
    case 'HTML':
      return readHtml(() => textOfFile(file.source), book);
    case 'XML':
      return (file.isOpenDocument ? readFlatOds : readXml2003)(textOfFile(file.source), book);
  }
}

/** Writes the xlsx to `path`. Gives, for each sheet, the cells whose formula an xlsx could not hold. */
export async function convertToXlsx(file: ForeignFile, path: string, maxExpandedBytes: number): Promise<CellSet[]> {
  const book = new ConvertedBook(file.format, path, maxExpandedBytes);
  try {
    await read(file, book);
    if (book.sheets.length === 0) throw unreadable(text('file_not_converted', { format: file.format }));
    await book.save();
    return book.sheets.map(({ formerFormulas }) => formerFormulas);
  } finally {
    book.close();
  }
}
