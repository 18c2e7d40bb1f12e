import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import { BookXml, SHEET_START, type Value } from '../../test/support/books/sheet-xml.js';

export interface Orders {
  rows: number;
  regions: number;
  /** Adds a total row, merges every tenth row's city with the next row's, and colours rows by a formula. */
  decorated?: boolean;
  /** Adds a filter in use, a drop-down list, and a word in a number format. */
  office?: boolean;
  /** So many defined names, each of one amount. */
  names?: number;
  /** Gives other values. */
  seed?: number;
}

const TITLES = 'Order ID,Region,City,Customer,Product,Date,Quantity,Unit price,Amount,Discount,Paid,Note'.split(',');
const CITIES = '北京 上海 广州 深圳 成都 杭州 武汉 西安 南京 重庆 苏州 天津 哈尔滨 乌鲁木齐 呼和浩特 石家庄'.split(' ');
const SURNAMES = "Smith Müller García Chen Okafor Patel Rossi Kim Novak O'Brien".split(' ');
const COMPANIES = ['Ltd', 'GmbH', '& Sons', 'Trading', 'Inc.'];
const SIZES = ['Mini', 'Standard', 'Large', 'Pro', 'Deluxe'];
const ITEMS = ['desk', 'chair', 'lamp', 'monitor', 'keyboard', 'shelf', 'cable', 'printer'];
const NOTES = ['Rush order', 'Call before delivery', 'Gift wrap', '请开发票', 'Weight < 5 kg & fragile'];
const MONEY = '"$"#,##0.00';
const HIGHLIGHT = '<dxfs count="1"><dxf><fill><patternFill><bgColor rgb="FFC6EFCE"/></patternFill></fill></dxf></dxfs>';
const IN_USE = '<filterColumn colId="10"><filters><filter val="TRUE"/><filter val="FALSE"/></filters></filterColumn>';
const ROWS_A_CHUNK = 2000;

/** Whole numbers below a limit, the same on every run. */
function seededRandom(seed = 1): (limit: number) => number {
  let state = seed;
  return (limit) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
}

const padded = (number: number, digits: number): string => String(number).padStart(digits, '0');
const startsMerge = (row: number, last: number): boolean => row % 10 === 2 && row < last;

function* sheetXml(orders: Orders, book: BookXml): Generator<string> {
  const { rows, regions, decorated, office } = orders;
  const format = office ? `${MONEY} "net"` : MONEY;
  const random = seededRandom(orders.seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random(items.length)];
  const customers = Array.from(
    { length: Math.ceil(rows / 10) },
    (_, at) => `${pick(SURNAMES)} ${pick(COMPANIES)} ${padded(at, 6)}`,
  );
  const rowXml = (row: number, values: Value[]): string => book.row(row, values).replace('">', '" spans="1:12">');
  const last = rows + 1;
  const view =
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>';
  const widths = '<cols><col min="1" max="12" width="16" customWidth="1"/></cols>';
  let xml =
    SHEET_START.replace('<sheetData>', `<dimension ref="A1:L${last}"/>${view}${widths}<sheetData>`) + rowXml(1, TITLES);
  let [quantities, cents] = [0, 0];

  for (let row = 2; row <= last; row++) {
    const [quantity, price] = [1 + random(100), 100 + random(99_900)];
    quantities += quantity;
    cents += quantity * price;
    xml += rowXml(row, [
      `SO-${padded(row - 1, 8)}`,
      // The first rows make sure that every region has one.
      `Region ${padded(1 + (row - 2 < regions ? row - 2 : random(regions)), 4)}`,
      decorated && startsMerge(row - 1, last) ? null : pick(CITIES),
      pick(customers),
      `${pick(SIZES)} ${pick(ITEMS)}`,
      new Date(Date.UTC(2024, 0, 1 + random(730))),
      quantity,
      { value: price / 100, format },
      { formula: `G${row}*H${row}`, value: (quantity * price) / 100, format },
      { value: pick([0, 0, 0.05, 0.1, 0.2]), format: '0%' },
      random(5) > 0,
      random(20) === 0 ? pick(NOTES) : null,
    ]);
    if (row % ROWS_A_CHUNK > 0) continue;
    yield xml;
    xml = '';
  }
  const total = (letter: string, value: number): Value => ({ formula: `SUM(${letter}2:${letter}${last})`, value });
  if (decorated)
    xml += rowXml(last + 1, [
      'Total',
      ...Array<null>(5).fill(null),
      total('G', quantities),
      null,
      total('I', cents / 100),
    ]);
  yield xml + tailXml(last, orders);
}

function tailXml(last: number, { decorated, office }: Orders): string {
  const merges = [`A${last + 1}:F${last + 1}`];
  for (let row = 2; row < last; row++) if (startsMerge(row, last)) merges.push(`C${row}:C${row + 1}`);
  const rule = (range: string, type: string, formula: string, priority: number): string =>
    `<conditionalFormatting sqref="${range}"><cfRule ${type} dxfId="0" priority="${priority}"><formula>${formula}</formula></cfRule></conditionalFormatting>`;
  return [
    `</sheetData><autoFilter ref="A1:L${last}">${office ? IN_USE : ''}</autoFilter>`,
    decorated ? `<mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>` : '',
    rule(`I2:I${last}`, 'type="cellIs" operator="greaterThan"', '50000', 1),
    decorated ? rule(`A2:L${last}`, 'type="expression"', 'NOT($K2)', 2) : '',
    `<dataValidations><dataValidation type="whole" sqref="G2:G${last}"><formula1>1</formula1><formula2>100</formula2></dataValidation>`,
    office ? `<dataValidation type="list" sqref="L2:L${last}"><formula1>"Open,Late"</formula1></dataValidation>` : '',
    '</dataValidations></worksheet>',
  ].join('');
}

function namesXml({ names = 0 }: Orders): string {
  const name = (_: unknown, at: number): string => `<definedName name="Cell_${at}">Orders!$I$${at + 2}</definedName>`;
  return names > 0 ? `<definedNames>${Array.from({ length: names }, name).join('')}</definedNames>` : '';
}

/** A workbook of orders as Excel would save it: twelve columns of text, dates, money and one formula. */
export async function writeOrders(path: string, orders: Orders): Promise<void> {
  const book = new BookXml();
  const zip = new ZipArchive({ zlib: { level: 6 } });
  const written = pipeline(zip, createWriteStream(path));
  zip.append(Readable.from(sheetXml(orders, book), { objectMode: false }), { name: 'xl/worksheets/sheet1.xml' });
  await once(zip, 'entry');
  for (const [name, xml] of Object.entries(book.otherParts([{ name: 'Orders' }]))) {
    zip.append(
      xml.replace('</styleSheet>', `${HIGHLIGHT}$&`).replace('</sheets>', (end) => end + namesXml(orders)),
      { name },
    );
  }
  await Promise.all([zip.finalize(), written]);
}
