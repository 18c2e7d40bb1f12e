import ExcelJS from 'exceljs';
import type { SampleWords } from './words.js';

const ORDERS = 1200;
const HEADER_ROW = 3;
export const MONEY = '#,##0.00';
export const GREEN = { argb: 'FF14724F' };
const COLUMNS = [
  { width: 10 },
  { width: 12, numFmt: 'yyyy-mm-dd' },
  { width: 9 },
  { width: 9 },
  { width: 15 },
  { width: 8, numFmt: '#,##0' },
  { width: 10, numFmt: MONEY },
  { width: 14, numFmt: MONEY },
];
const FIRST_FIGURE_COLUMN = 5;

export const solid = (fgColor: { argb: string }): ExcelJS.Fill => ({ type: 'pattern', pattern: 'solid', fgColor });

/** The same numbers in every build. */
function seeded(): () => number {
  let state = 2024;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Adds the orders, and gives their sums. */
function addOrders(sheet: ExcelJS.Worksheet, words: SampleWords): { units: number; amount: number } {
  const random = seeded();
  // The earlier items come up more often, so that the groups differ in size.
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() ** 1.5 * items.length)];
  const sums = { units: 0, amount: 0 };

  for (let order = 0; order < ORDERS; order++) {
    const row = HEADER_ROW + 1 + order;
    const day = new Date(Date.UTC(2026, 0, 2 + Math.floor((order / ORDERS) * 88)));
    const [product, price] = pick(words.products);
    const units = 1 + Math.floor(random() * 24);
    const amount = { formula: `F${row}*G${row}`, result: units * price };
    sheet.addRow([`SO-${1001 + order}`, day, pick(words.regions), pick(words.channels), product, units, price, amount]);
    sums.units += units;
    sums.amount += amount.result;
  }
  return sums;
}

/** A report as people make them: a title, a styled header, formulas and a total. */
export async function sampleWorkbook(words: SampleWords): Promise<Uint8Array> {
  const book = new ExcelJS.Workbook();
  book.creator = 'Sheetmill';
  const sheet = book.addWorksheet(words.sheet, {
    views: [{ state: 'frozen', ySplit: HEADER_ROW }],
    pageSetup: { fitToPage: true, fitToHeight: 0, printTitlesRow: `${HEADER_ROW}:${HEADER_ROW}` },
  });
  const font = { name: words.font, size: 11 };
  sheet.columns = COLUMNS.map(({ width, numFmt }, index) => ({
    width,
    style: {
      numFmt,
      font,
      alignment: { horizontal: index < FIRST_FIGURE_COLUMN ? 'left' : 'right', vertical: 'middle' },
    },
  }));

  Object.assign(sheet.addRow([words.title]), { height: 30, font: { ...font, size: 16, bold: true, color: GREEN } });
  Object.assign(sheet.addRow([words.subtitle]), { height: 20, font: { ...font, color: { argb: 'FF59645E' } } });
  sheet.mergeCells('A1:H1');
  sheet.mergeCells('A2:H2');

  const header = Object.assign(sheet.addRow(words.headers), { height: 22 });
  header.eachCell((cell) => {
    cell.font = { ...font, bold: true, color: { argb: 'FFFFFFFF' } };
    cell.fill = solid(GREEN);
  });

  const sums = addOrders(sheet, words);
  const lastRow = HEADER_ROW + ORDERS;
  sheet.autoFilter = `A${HEADER_ROW}:H${lastRow}`;

  const sum = (column: string, result: number): ExcelJS.CellFormulaValue => ({
    formula: `SUM(${column}${HEADER_ROW + 1}:${column}${lastRow})`,
    result,
  });
  const total = sheet.addRow([words.total, null, null, null, null, sum('F', sums.units), null, sum('H', sums.amount)]);
  total.eachCell({ includeEmpty: true }, (cell) => {
    cell.font = { ...font, bold: true };
    cell.fill = solid({ argb: 'FFE7F4ED' });
    cell.border = { top: { style: 'thin', color: GREEN } };
  });

  return new Uint8Array(await book.xlsx.writeBuffer());
}
