import type { DeflatedEntry } from '../package/deflate.js';
import { zipChunks } from '../package/zip-writer.js';
import { BlockFile } from '../package/block-file.js';
import { EntryWriter } from './entry-writer.js';
import { frameOf, type Member, Numbered, opening } from './markup.js';
import { type NewLayout, type NewRow, RowWriter, SHEET_END, writeText } from './row-writer.js';
import { StyleTable } from './style-table.js';

export interface NewSheet extends NewLayout {
  name: string;
  /** In batches, and no more than a sheet holds. */
  rows: AsyncIterable<NewRow[]>;
}

export interface NewWorkbook {
  /** The next sheet is asked for only once the rows of this one have been read. */
  sheets: Iterable<NewSheet> | AsyncIterable<NewSheet>;
  keywords?: string;
  /** Stores each distinct text once, and so holds them all in memory. */
  sharesStrings?: boolean;
  /** A file that may be overwritten, in which the deflated rows wait. Without it they wait in memory. */
  scratchPath?: string;
}

async function sheetEntry(
  sheet: NewSheet,
  entry: EntryWriter,
  styles: StyleTable,
  strings?: Numbered,
): Promise<DeflatedEntry> {
  const writer = new RowWriter(entry, sheet, styles, strings);
  writer.start();
  for await (const batch of sheet.rows) {
    for (const row of batch) {
      writer.add(row);
      if (entry.isBehind) await entry.drain();
    }
  }
  return entry.end(SHEET_END);
}

async function stringsEntry(strings: Numbered, entry: EntryWriter): Promise<DeflatedEntry> {
  entry.write(opening('sst', undefined, ` uniqueCount="${strings.size}"`));
  for (const text of strings.keys()) {
    writeText(entry.write('<si>'), text).write('</t></si>');
    if (entry.isBehind) await entry.drain();
  }
  return entry.end('</sst>');
}

/** The bytes of an xlsx file. The first come once the last row has been read. */
export async function* workbookChunks(book: NewWorkbook): AsyncGenerator<Uint8Array> {
  const blockFile = book.scratchPath ? new BlockFile(book.scratchPath) : undefined;
  const writer = (path: string): EntryWriter => new EntryWriter(path, blockFile);
  try {
    const styles = new StyleTable();
    const strings = book.sharesStrings ? new Numbered() : undefined;
    const names: string[] = [];
    const members: (Member & DeflatedEntry)[] = [];
    for await (const sheet of book.sheets) {
      const entry = writer(`xl/worksheets/sheet${names.push(sheet.name)}.xml`);
      members.push({ type: 'worksheet', ...(await sheetEntry(sheet, entry, styles, strings)) });
    }
    members.push({ type: 'styles', ...(await writer('xl/styles.xml').end(styles.toXml())) });
    if (strings)
      members.push({ type: 'sharedStrings', ...(await stringsEntry(strings, writer('xl/sharedStrings.xml'))) });

    const frame: DeflatedEntry[] = [];
    const outline = { sheets: names.map((name) => ({ name })), keywords: book.keywords };
    for (const [path, xml] of Object.entries(frameOf(outline, members))) {
      frame.push(await writer(path).end(xml));
    }
    yield* zipChunks([...frame, ...members]);
  } finally {
    blockFile?.close();
  }
}
