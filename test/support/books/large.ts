import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import { BookXml, SHEET_START, sheetEnd, type Value } from './sheet-xml.js';

const ROWS_A_CHUNK = 2_000;

/** Writes a sheet named `Data` of `count` rows under a header, a million in some seconds. `rowAt` counts from 0. */
export async function writeLargeXlsx(
  path: string,
  header: Value[],
  count: number,
  rowAt: (index: number) => Value[],
): Promise<void> {
  const book = new BookXml();
  function* sheet(): Generator<string> {
    let xml = SHEET_START + book.row(1, header);
    for (let index = 0; index < count; index++) {
      xml += book.row(index + 2, rowAt(index));
      if (index % ROWS_A_CHUNK > 0) continue;
      yield xml;
      xml = '';
    }
    yield xml + sheetEnd();
  }

  const zip = new ZipArchive({ zlib: { level: 1 } });
  const written = pipeline(zip, createWriteStream(path));
  zip.append(Readable.from(sheet(), { objectMode: false }), { name: 'xl/worksheets/sheet1.xml' });
  // The strings are known only once the sheet has been written.
  await new Promise((resolve) => zip.once('entry', resolve));
  for (const [name, xml] of Object.entries(book.otherParts([{ name: 'Data' }]))) zip.append(xml, { name });
  await Promise.all([zip.finalize(), written]);
}
