import { PlainAmounts } from '../cells/plain-amounts.js';
import { tooManyRows } from '../errors.js';
import { MAX_ROWS } from '../limits.js';
import { legalSheetName } from '../xlsx/sheet-name.js';
import { encodeCellText } from '../xml/escapes.js';
import type { CsvSheet } from './csv-sheet.js';
import { valuesOfRecord } from './text-guards.js';

/** Writes a CSV's rows as a workbook. Each cell shows as it was typed, and only plain amounts become numbers. */
export async function writeAsXlsx(csv: CsvSheet, path: string): Promise<void> {
  const plain = new PlainAmounts();
  for await (const { records, firstRow } of csv.records()) {
    if (firstRow + records.length - 1 > MAX_ROWS) throw tooManyRows(MAX_ROWS);
    for (const fields of records) for (const field of fields) plain.see(field);
  }
  const { default: exceljs } = await import('exceljs');
  const book = new exceljs.stream.xlsx.WorkbookWriter({ filename: path, useStyles: true, useSharedStrings: true });
  const sheet = book.addWorksheet(legalSheetName(csv.name));
  try {
    for await (const batch of csv.records()) {
      for (const fields of batch.records) {
        const amounts = fields.map((field) => plain.of(field));
        const row = sheet.addRow(
          valuesOfRecord(fields).map((value, at) => amounts[at]?.value ?? (encodeCellText(value) || null)),
        );
        for (const [at, amount] of amounts.entries()) {
          if (amount && amount.pattern !== 'General') row.getCell(at + 1).numFmt = amount.pattern;
        }
        row.commit();
      }
    }
  } finally {
    await book.commit();
  }
}
