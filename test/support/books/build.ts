import * as sheetjs from '@e965/xlsx';
import { strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import officeCrypto from 'officecrypto-tool';
import Papa from 'papaparse';
import { BookXml, SHEET_START, sheetEnd, type Value } from './sheet-xml.js';

export type { Value };

export const SHEET_PATH = 'xl/worksheets/sheet1.xml';
export const STRINGS_PATH = 'xl/sharedStrings.xml';

export interface SheetSpec {
  name: string;
  /** From row 1 and column A. An empty array is an empty row, and null an empty cell. A Date is read in UTC. */
  rows: Value[][];
  /** Such as `A1:C1`. */
  merges?: string[];
  hidden?: boolean;
}

export function zipOf(entries: Record<string, string | Uint8Array>): Buffer {
  const bytes = Object.entries(entries).map(
    ([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data] as const,
  );
  return Buffer.from(zipSync(Object.fromEntries(bytes), { level: 1 }));
}

export function workbook(sheets: SheetSpec[]): Buffer {
  const book = new BookXml();
  const sheetParts = sheets.map(({ rows, merges }, at): [string, string] => [
    `xl/worksheets/sheet${at + 1}.xml`,
    SHEET_START + rows.map((values, row) => book.row(row + 1, values)).join('') + sheetEnd(merges),
  ]);
  return zipOf({ ...book.otherParts(sheets), ...Object.fromEntries(sheetParts) });
}

/** A workbook of one sheet, named `Data`. */
export function xlsx(rows: Value[][], sheet: Partial<SheetSpec> = {}): Buffer {
  return workbook([{ name: 'Data', rows, ...sheet }]);
}

export function csv(
  rows: unknown[][],
  { encoding = 'utf8', delimiter = ',', newline = '\r\n', bom = false } = {},
): Buffer {
  return iconv.encode(Papa.unparse(rows, { delimiter, newline }) + newline, encoding, { addBOM: bom });
}

/** The package again, with entries rewritten by a function, added or replaced by content, or removed by null. */
export function patched(
  book: Uint8Array,
  changes: Record<string, ((xml: string) => string | Uint8Array) | string | Uint8Array | null>,
): Buffer {
  const entries = new Map<string, string | Uint8Array>(Object.entries(unzipSync(book)));
  for (const [name, change] of Object.entries(changes)) {
    if (change === null) entries.delete(name);
    else entries.set(name, typeof change === 'function' ? change(Buffer.from(entries.get(name)!).toString()) : change);
  }
  return zipOf(Object.fromEntries(entries));
}

/** `xlml` is Excel 2003's XML. */
export function savedAs(book: Buffer, bookType: 'xls' | 'xlsb' | 'ods' | 'html' | 'xlml'): Buffer {
  return Buffer.from(sheetjs.write(sheetjs.read(book, { cellNF: true }), { type: 'buffer', bookType }) as Buffer);
}

export const encrypted = (book: Buffer, password: string): Buffer =>
  officeCrypto.encrypt(book, { password, type: 'standard' });
