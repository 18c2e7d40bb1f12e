import { writeFile } from 'node:fs/promises';
import { PlainAmounts } from '../cells/plain-amounts.js';
import { tooManyRows } from '../errors.js';
import { MAX_ROWS } from '../limits.js';
import { workbookChunks } from '../write/new-workbook.js';
import type { NewRow } from '../write/row-writer.js';
import type { CellStyle } from '../write/cell-style.js';
import { legalSheetName } from '../xlsx/sheet-name.js';
import type { CsvSheet } from './csv-sheet.js';
import { valuesOfRecord } from './text-guards.js';

/** Writes a CSV's rows as a workbook. Each cell shows as it was typed, and only plain amounts become numbers. */
export async function writeAsXlsx(csv: CsvSheet, path: string): Promise<void> {
  const plain = new PlainAmounts();
  for await (const { records, firstRow } of csv.records()) {
    if (firstRow + records.length - 1 > MAX_ROWS) throw tooManyRows(MAX_ROWS);
    for (const fields of records) for (const field of fields) plain.see(field);
  }
  const styles: Record<string, CellStyle> = {};
  const rowOf = (fields: string[]): NewRow => {
    const amounts = fields.map((field) => plain.of(field));
    return {
      values: valuesOfRecord(fields).map((value, at) => amounts[at]?.value ?? (value || null)),
      styles: amounts.map((amount) => amount && (styles[amount.pattern] ??= { pattern: amount.pattern })),
    };
  };
  async function* rows(): AsyncGenerator<NewRow[]> {
    for await (const { records } of csv.records()) yield records.map(rowOf);
  }
  const sheets = [{ name: legalSheetName(csv.name), rows: rows() }];
  await writeFile(path, workbookChunks({ sheets, sharesStrings: true, scratchPath: `${path}.blocks` }));
}
