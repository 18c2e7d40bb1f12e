import type { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Style, Worksheet } from 'exceljs';
import { encodeCellText, MAX_CELL_CHARACTERS, MAX_ROWS } from '#workbook';
import { loadExcel, sheetName, STYLES } from './styles.js';

export type CellValue = string | number | boolean | Date | null;

export interface TableColumn {
  title: string;
  width: number;
  style: Partial<Style>;
  headerStyle?: Partial<Style>;
}

export interface TableRow {
  values: CellValue[];
  /** By column, where a cell differs from it. */
  styles?: (Partial<Style> | undefined)[];
}

export interface TableToWrite {
  name: string;
  columns: TableColumn[];
  rows: AsyncIterable<TableRow>;
  /** For the workbook's properties. */
  keywords?: string;
}

/** exceljs never waits for its deflater, which takes one block each turn of the event loop. */
const CELLS_A_TURN = 250;

function addRow(sheet: Worksheet, columns: TableColumn[], { values, styles }: TableRow): void {
  const row = sheet.addRow([]);
  for (const [index, value] of values.entries()) {
    if (value === null && !styles?.[index]) continue;
    const cell = row.getCell(index + 1);
    cell.value = typeof value === 'string' ? encodeCellText(value.slice(0, MAX_CELL_CHARACTERS)) : value;
    cell.style = styles?.[index] ?? columns[index].style;
  }
  row.commit();
}

/** Streams a table into a workbook, and gives the number of rows. Those that a sheet cannot hold go on to another. */
export async function writeTable(
  { name, columns, rows, keywords = '' }: TableToWrite,
  output: Writable,
): Promise<number> {
  const { stream } = await loadExcel();
  const book = new stream.xlsx.WorkbookWriter({ stream: output, useStyles: true, zip: { zlib: { level: 1 } } });
  book.creator = book.lastModifiedBy = 'Sheetmill';
  book.keywords = keywords;
  const header = {
    values: columns.map(({ title }) => title || null),
    styles: columns.map(({ headerStyle }) => headerStyle ?? STYLES.header),
  };
  const addSheet = (suffix: string): Worksheet => {
    const added = book.addWorksheet(sheetName(name) + suffix, { views: [{ state: 'frozen', ySplit: 1 }] });
    added.columns = columns.map(({ width, style }) => ({ width, style }));
    addRow(added, columns, header);
    return added;
  };

  const rowsATurn = Math.ceil(CELLS_A_TURN / columns.length);
  let sheet = addSheet('');
  let written = 0;
  for await (const row of rows) {
    if (written > 0 && written % (MAX_ROWS - 1) === 0) {
      sheet.commit();
      sheet = addSheet(` ${written / (MAX_ROWS - 1) + 1}`);
    }
    addRow(sheet, columns, row);
    if (++written % rowsATurn !== 0) continue;
    await nextTurn();
    if (output.errored) throw output.errored;
  }
  if (output.errored) throw output.errored;
  await book.commit();
  return written;
}
