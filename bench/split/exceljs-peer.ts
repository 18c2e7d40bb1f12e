/** The usual way to split a workbook in Node, as a program of its own: `exceljs-peer INPUT COLUMN FOLDER`. */
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import ExcelJS from 'exceljs';

const [input, title, folder] = process.argv.slice(2);
const partsFolder = join(folder, 'parts');
const { WorkbookReader, WorkbookWriter } = ExcelJS.stream.xlsx;
const parts = new Map<string, { book: ExcelJS.stream.xlsx.WorkbookWriter; sheet: ExcelJS.Worksheet }>();

/** Values and styles only: it would take more work to keep formulas. */
function copyRow(row: ExcelJS.Row, sheet: ExcelJS.Worksheet): void {
  const values = (row.values as ExcelJS.CellValue[]).map((value) =>
    value && typeof value === 'object' && 'formula' in value ? value.result : value,
  );
  const copy = sheet.addRow(values);
  row.eachCell((cell, column) => (copy.getCell(column).style = cell.style));
  copy.commit();
}

function startPart(key: string, header: ExcelJS.Row): ExcelJS.Worksheet {
  const book = new WorkbookWriter({ filename: join(partsFolder, `${key}.xlsx`), useStyles: true });
  const sheet = book.addWorksheet('Orders');
  parts.set(key, { book, sheet });
  copyRow(header, sheet);
  return sheet;
}

await mkdir(partsFolder, { recursive: true });
for await (const source of new WorkbookReader(input, { sharedStrings: 'cache', styles: 'cache' })) {
  let header: ExcelJS.Row | undefined;
  let keyColumn = 0;
  for await (const row of source) {
    if (header) {
      const key = row.getCell(keyColumn).text;
      copyRow(row, parts.get(key)?.sheet ?? startPart(key, header));
    } else {
      header = row;
      keyColumn = (row.values as ExcelJS.CellValue[]).indexOf(title);
    }
  }
}
for (const { book } of parts.values()) await book.commit();

const zip = new ZipArchive({ store: true });
zip.directory(partsFolder, false);
await Promise.all([pipeline(zip, createWriteStream(join(folder, 'parts.zip'))), zip.finalize()]);
