/** The usual way to combine workbooks in Node, as a program of its own: `exceljs-peer OUTPUT INPUT…`. */
import { basename } from 'node:path';
import ExcelJS from 'exceljs';

const [output, ...inputs] = process.argv.slice(2);
const { WorkbookReader, WorkbookWriter } = ExcelJS.stream.xlsx;
const book = new WorkbookWriter({ filename: output, useStyles: true });
const sheet = book.addWorksheet('Combined');

// Values and styles only, with the columns taken to be in one order.
for (const input of inputs) {
  for await (const source of new WorkbookReader(input, { sharedStrings: 'cache', styles: 'cache' })) {
    for await (const row of source) {
      if (row.number === 1 && input !== inputs[0]) continue;
      const values = (row.values as ExcelJS.CellValue[]).map((value) =>
        value && typeof value === 'object' && 'formula' in value ? value.result : value,
      );
      values[13] = basename(input);
      const copy = sheet.addRow(values);
      row.eachCell((cell, column) => (copy.getCell(column).style = cell.style));
      copy.commit();
    }
  }
}
await book.commit();
