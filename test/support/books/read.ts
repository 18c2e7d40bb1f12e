// Results are read with other people's code, never with the product's own.
import * as sheetjs from '@e965/xlsx';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';

/** A zip's entries by name: the parts of a result, or the insides of a workbook. */
export function entriesOf(zip: Uint8Array): Record<string, Buffer> {
  return Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

export const sheetNamesOf = (book: Buffer): string[] => sheetjs.read(book, { bookSheets: true }).SheetNames;

/** The stored values of a sheet, by default the first, from A1. An empty cell is null, and a row ends at its last value. */
export function rowsOf(book: Buffer, sheet?: string): unknown[][] {
  const { Sheets, SheetNames } = sheetjs.read(book, { dense: true });
  const rows = Array.from(Sheets[sheet ?? SheetNames[0]]['!data'] ?? [], (cells?: sheetjs.CellObject[]) =>
    Array.from(cells ?? [], (cell?: sheetjs.CellObject) => (cell?.t === 'e' ? cell.w : cell?.v) ?? null),
  );
  return rows.map((values) => values.slice(0, values.findLastIndex((value) => value !== null) + 1));
}

export function csvRowsOf(file: Buffer, delimiter = ','): string[][] {
  return Papa.parse<string[]>(file.toString().replace(/\r\n$/, ''), { delimiter, newline: '\r\n' }).data;
}
