import { type Cell, Workbook, XlsxSheet } from '#workbook';
import { u16, u32, xlsbOf, xlsbRecord, xlsbRow, xlsbText } from '../../test/support/books/records.js';

const FIRST_OWN_FORMAT = 164;
/** The orders' one formula multiplies these columns, counted from 0. */
const FACTORS = [6, 7];
const WITHOUT_DOLLARS = 0xc000;
const TIMES = 0x05;

function numberIn(known: Map<string, number>, item: string): number {
  if (!known.has(item)) known.set(item, known.size);
  return known.get(item) ?? 0;
}

/** A workbook of orders as an xlsb. LibreOffice writes none, and SheetJS takes gigabytes for one of this size. */
export async function ordersAsXlsb(path: string): Promise<Buffer> {
  const [texts, patterns] = [new Map<string, number>(), new Map([['General', 0]])];
  const record = Buffer.alloc(64);
  const recordOf = (cell: Cell, row: number, column: number): Buffer => {
    let end = record.writeUInt32LE(column, 2);
    end = record.writeUInt32LE('format' in cell ? numberIn(patterns, cell.format.pattern) : 0, end);
    if (typeof cell.value === 'string') [record[0], end] = [7, record.writeUInt32LE(numberIn(texts, cell.value), end)];
    else if (typeof cell.value === 'boolean') [record[0], end] = [4, record.writeUInt8(Number(cell.value), end)];
    else [record[0], end] = [cell.formula ? 9 : 5, record.writeDoubleLE(cell.value, end)];
    if (cell.formula) {
      end = record.writeUInt32LE(15, record.writeUInt16LE(0, end));
      for (const factor of FACTORS) {
        end = record.writeUInt16LE(WITHOUT_DOLLARS | factor, record.writeUInt32LE(row, record.writeUInt8(0x44, end)));
      }
      end = record.writeUInt32LE(0, record.writeUInt8(TIMES, end));
    }
    record[1] = end - 2;
    return Buffer.from(record.subarray(0, end));
  };

  const batches: Buffer[] = [];
  const workbook = await Workbook.open(path, Infinity);
  for await (const { rows } of new XlsxSheet(workbook, workbook.sheets[0]).rows()) {
    const records = rows.flatMap(({ number, cells }) => [
      xlsbRow(number - 1),
      ...cells.flatMap((cell, column) => (cell ? [recordOf(cell, number - 1, column)] : [])),
    ]);
    batches.push(Buffer.concat(records));
  }
  await workbook.close();

  const formats = [...patterns].map(([pattern, at]) => xlsbRecord(44, u16(FIRST_OWN_FORMAT + at), xlsbText(pattern)));
  const cellStyles = formats.map((_, at) => xlsbRecord(47, u16(0, FIRST_OWN_FORMAT + at, 0, 0, 0, 0, 0x1010, 0)));
  return xlsbOf({
    styles: [formats, xlsbRecord(617, u32(cellStyles.length)), cellStyles, xlsbRecord(618)],
    texts: [Buffer.concat([...texts.keys()].map((text) => xlsbRecord(19, 0, xlsbText(text))))],
    rows: batches,
  });
}
