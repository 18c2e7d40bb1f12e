import * as sheetjs from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { JobError, text } from '#contract';
import { formatCellRef } from '../cells/references.js';
import { formatArea, legalMerges } from '../formula/references.js';
import { amountOf } from '../cells/typed-text.js';
import { cellTooLong, tooLargeToConvert, tooManyColumns, tooManyRows, unreadable } from '../errors.js';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_CONVERTED_AREA, MAX_ROWS } from '../limits.js';
import { legalSheetName } from '../xlsx/sheet-name.js';
import { tablesIn } from './html-table.js';

export type ForeignFormat = 'xls' | 'xlsb' | 'ods' | 'HTML' | 'XML';

type Cells = (sheetjs.CellObject | undefined)[];

/** In characters. Excel hides a column that is listed without a width. */
const USUAL_WIDTH = 8.43;

sheetjs.set_cptable(codePages);

/** The same sheets as an xlsx file, with their values, number formats, merges and widths, and nothing else. */
export function convertToXlsx(source: Buffer | string, format: ForeignFormat): Buffer {
  try {
    const book = format === 'HTML' ? readWebPage(source.toString()) : readSpreadsheet(source);
    return sheetjs.write(plainCopy(book, format), { type: 'buffer', bookSST: true, compression: true }) as Buffer;
  } catch (error) {
    throw error instanceof JobError ? error : unreadable(text('file_not_converted', { format }));
  }
}

function readSpreadsheet(source: Buffer | string): sheetjs.WorkBook {
  return sheetjs.read(source, {
    type: typeof source === 'string' ? 'string' : 'buffer',
    dense: true,
    cellNF: true,
    cellStyles: true,
    cellFormula: false,
    cellHTML: false,
    cellText: false,
  });
}

/** SheetJS reads pages too, but joins cells whose end tags are left out, and rounds identity numbers. */
function readWebPage(html: string): sheetjs.WorkBook {
  const table = tablesIn(html);
  if (!table) throw unreadable(text('file_not_spreadsheet'));
  const cellOf = (value: string): sheetjs.CellObject => {
    const amount = amountOf(value);
    return amount ? { t: 'n', v: amount.value, z: amount.pattern } : { t: 's', v: value };
  };
  const sheet = {
    '!data': table.rows.map((values) => values.map(cellOf)),
    '!merges': legalMerges(table.merges).map((merge) => sheetjs.utils.decode_range(formatArea(merge))),
  };
  return { SheetNames: ['Sheet1'], Sheets: { Sheet1: sheet } };
}

function plainCopy(book: sheetjs.WorkBook, format: ForeignFormat): sheetjs.WorkBook {
  const copy = sheetjs.utils.book_new();
  let area = 0;
  for (const name of book.SheetNames) {
    const sheet = book.Sheets[name];
    const rows = plainRows(sheet['!data'] ?? []);
    const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 1);
    // The writer visits every cell of the range, filled or not.
    if ((area += rows.length * width) > MAX_CONVERTED_AREA) throw tooLargeToConvert(format);
    const plain = {
      '!data': rows,
      '!ref': formatArea({ top: 1, left: 1, bottom: rows.length, right: width }),
      '!merges': sheet['!merges'],
      '!cols': sheet['!cols']?.map(({ width, wch = USUAL_WIDTH, hidden }) => ({ width, wch, hidden })),
    };
    sheetjs.utils.book_append_sheet(copy, plain as sheetjs.WorkSheet, legalSheetName(name), true);
  }
  copy.Workbook = {
    WBProps: { date1904: book.Workbook?.WBProps?.date1904 },
    Sheets: book.SheetNames.map((_, at) => ({ Hidden: book.Workbook?.Sheets?.[at]?.Hidden })),
  };
  return copy;
}

/** At least one row, and no holes between rows, which the writer trips over. */
function plainRows(source: (Cells | undefined)[]): Cells[] {
  if (source.length > MAX_ROWS) throw tooManyRows(MAX_ROWS);
  return Array.from({ length: Math.max(1, source.length) }, (_, row) => {
    const cells = source[row] ?? [];
    if (cells.length > MAX_COLUMNS) throw tooManyColumns(row + 1);
    const plain: Cells = [];
    cells.forEach((cell, column) => {
      if (cell?.v === undefined || cell.t === 'z') return;
      if (String(cell.v).length > MAX_CELL_CHARACTERS) throw cellTooLong(formatCellRef(row + 1, column + 1));
      plain[column] = { t: cell.t, v: cell.v, z: cell.z };
    });
    return plain;
  });
}
