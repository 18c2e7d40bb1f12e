import ExcelJS from 'exceljs';
import { GREEN, MONEY, solid } from './workbook.js';

export interface SmallTable {
  font: string;
  title: string;
  headers: string[];
  rows: (string | number | Date | null)[][];
  /** The columns of amounts, counted from 0. */
  amounts?: number[];
  /** The label of a last row that sums them. */
  total?: string;
}

const HEADER_ROW = 2;

/** A short table under a title, in the look of the sales report. */
export async function smallTable({ font, title, headers, rows, amounts = [], total }: SmallTable): Promise<Uint8Array> {
  const book = new ExcelJS.Workbook();
  book.creator = 'Sheetmill';
  const sheet = book.addWorksheet('Sheet1');
  const plain = { name: font, size: 11 };
  sheet.columns = headers.map((header, index) => {
    const cells = [header, ...rows.map((row) => row[index])];
    const lengths = cells.map((cell) => (typeof cell === 'string' ? Buffer.byteLength(cell) : 0));
    const look = amounts.includes(index)
      ? ({ numFmt: MONEY, alignment: { horizontal: 'right' } } as const)
      : cells[1] instanceof Date && ({ numFmt: 'yyyy-mm-dd', alignment: { horizontal: 'left' } } as const);
    return { width: Math.max(10, ...lengths) + 2, style: { font: plain, ...look } };
  });

  Object.assign(sheet.addRow([title]), { height: 30, font: { ...plain, size: 16, bold: true, color: GREEN } });
  sheet.mergeCells(1, 1, 1, headers.length);
  sheet.addRow(headers).eachCell((cell) => {
    cell.font = { ...plain, bold: true, color: { argb: 'FFFFFFFF' } };
    cell.fill = solid(GREEN);
  });
  sheet.addRows(rows);

  if (total) {
    const last = Object.assign(sheet.addRow([total]), { font: { ...plain, bold: true } });
    for (const index of amounts) {
      const { letter } = sheet.getColumn(index + 1);
      last.getCell(letter).value = {
        formula: `SUM(${letter}${HEADER_ROW + 1}:${letter}${HEADER_ROW + rows.length})`,
        result: rows.reduce((sum, row) => sum + Number(row[index]), 0),
      };
    }
  }
  return new Uint8Array(await book.xlsx.writeBuffer());
}
