import * as sheetjs from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { JobError, text } from '#contract';
import { CellSet } from '../cells/cell-set.js';
import { PlainAmounts } from '../cells/plain-amounts.js';
import { formatCellRef } from '../cells/references.js';
import { cellTooLong, tooLargeToConvert, tooManyColumns, tooManyRows, unreadable } from '../errors.js';
import { formatArea, legalMerges } from '../formula/references.js';
import { tokenize } from '../formula/tokens.js';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_CONVERTED_AREA, MAX_ROWS } from '../limits.js';
import { legalSheetName } from '../xlsx/sheet-name.js';
import { tablesIn } from './html-table.js';
import type { Hidden, IndexRange } from './ods.js';

export type ForeignFormat = 'xls' | 'xlsb' | 'ods' | 'HTML' | 'XML';

type Cells = (sheetjs.CellObject | undefined)[];

/** In characters. Excel hides a column that is listed without a width. */
const USUAL_WIDTH = 8.43;

sheetjs.set_cptable(codePages);

export interface Converted {
  xlsx: Buffer;
  /** For each sheet, the cells whose value a formula had worked out from other cells. */
  formerFormulas: CellSet[];
}

/**
 * The same sheets as an xlsx file, with their values, number formats, merges, widths and what is hidden, and nothing
 * else. `hidden` is what an OpenDocument file hides.
 */
export function convertToXlsx(source: Buffer | string, format: ForeignFormat, hidden: Hidden[] = []): Converted {
  try {
    const book = format === 'HTML' ? readWebPage(source.toString()) : hiding(readSpreadsheet(source), hidden);
    return {
      xlsx: sheetjs.write(plainCopy(book, format), { type: 'buffer', bookSST: true, compression: true }) as Buffer,
      formerFormulas: book.SheetNames.map((name) => formerFormulasIn(book.Sheets[name])),
    };
  } catch (error) {
    throw error instanceof JobError ? error : unreadable(text('file_not_converted', { format }));
  }
}

function readSpreadsheet(source: Buffer | string): sheetjs.WorkBook {
  // SheetJS hides a column of Excel 2003's XML that says it is not hidden.
  const content = typeof source === 'string' ? source.replace(/ \w+:Hidden=["']0["']/g, '') : source;
  const read = (cellFormula: boolean): sheetjs.WorkBook =>
    sheetjs.read(content, {
      type: typeof source === 'string' ? 'string' : 'buffer',
      dense: true,
      cellNF: true,
      cellStyles: true,
      cellFormula,
      cellHTML: false,
      cellText: false,
    });
  try {
    return read(true);
  } catch {
    // One formula that SheetJS cannot spell fails the whole file. Any number in it may then be a formula's result.
    const book = read(false);
    for (const sheet of Object.values(book.Sheets)) {
      sheet['!data']?.forEach((cells) => cells.forEach((cell) => cell.t === 'n' && (cell.f = '')));
    }
    return book;
  }
}

/** SheetJS reads pages too, but joins cells whose end tags are left out, and rounds identity numbers. */
function readWebPage(html: string): sheetjs.WorkBook {
  const table = tablesIn(html);
  if (!table) throw unreadable(text('file_not_spreadsheet'));
  const amounts = new PlainAmounts();
  for (const values of table.rows) values.forEach((value) => amounts.see(value));
  const cellOf = (value: string): sheetjs.CellObject => {
    const amount = amounts.of(value);
    return amount ? { t: 'n', v: amount.value, z: amount.pattern } : { t: 's', v: value };
  };
  const sheet = {
    '!data': table.rows.map((values) => values.map(cellOf)),
    '!merges': legalMerges(table.merges).map((merge) => sheetjs.utils.decode_range(formatArea(merge))),
  };
  return hiding({ SheetNames: ['Sheet1'], Sheets: { Sheet1: sheet } }, [table.hidden]);
}

function hiding(book: sheetjs.WorkBook, hidden: Hidden[]): sheetjs.WorkBook {
  if (hidden.length === 0) return book;
  const linesOf = (runs: IndexRange[], count: number): { hidden: true }[] => {
    const lines: { hidden: true }[] = [];
    for (const [start, end] of runs) for (let at = start; at < Math.min(end, count); at++) lines[at] = { hidden: true };
    return lines;
  };
  for (const [at, name] of book.SheetNames.entries()) {
    const sheet = book.Sheets[name];
    const rows = sheet['!data'] ?? [];
    sheet['!rows'] = linesOf(hidden[at].rows, rows.length);
    sheet['!cols'] = linesOf(hidden[at].columns, widthOf(rows));
  }
  return { ...book, Workbook: { ...book.Workbook, Sheets: hidden.map(({ sheet }) => ({ Hidden: sheet ? 1 : 0 })) } };
}

const widthOf = (rows: Cells[]): number => rows.reduce((widest, cells) => Math.max(widest, cells.length), 1);

const SELF_CONTAINED = /^(TODAY|NOW|DATE|YEAR|MONTH|DAY|TEXT|EOMONTH|EDATE|CONCATENATE)$/;

/** Such as `="As of "&TEXT(TODAY(),"d/m")`, whose result says no more than a typed text would. */
const readsNothing = (formula: string): boolean =>
  formula !== '' &&
  tokenize(formula).every((token) =>
    token.kind === 'function' ? SELF_CONTAINED.test(token.name) : /^(string|number|space|symbol)$/.test(token.kind),
  );

function formerFormulasIn(sheet: sheetjs.WorkSheet): CellSet {
  const found = new CellSet();
  sheet['!data']?.forEach((cells, row) =>
    cells.forEach((cell, column) => {
      // The later cells of an array formula have only `F`.
      if (('f' in cell || 'F' in cell) && !readsNothing(cell.f ?? '')) found.add(row + 1, column + 1);
    }),
  );
  return found;
}

function plainCopy(book: sheetjs.WorkBook, format: ForeignFormat): sheetjs.WorkBook {
  const copy = sheetjs.utils.book_new();
  let area = 0;
  for (const name of book.SheetNames) {
    const sheet = book.Sheets[name];
    const rows = plainRows(sheet['!data'] ?? []);
    const width = widthOf(rows);
    // The writer visits every cell of the range, filled or not.
    if ((area += rows.length * width) > MAX_CONVERTED_AREA) throw tooLargeToConvert(format);
    const plain = {
      '!data': rows,
      '!ref': formatArea({ top: 1, left: 1, bottom: rows.length, right: width }),
      '!merges': sheet['!merges'],
      '!cols': sheet['!cols']?.map(({ width, wch = USUAL_WIDTH, wpx, hidden }) =>
        width === 0 || wpx === 0 ? { wch: USUAL_WIDTH, hidden: true } : { width, wch, hidden },
      ),
      '!rows': sheet['!rows']?.slice(0, rows.length).map(({ hidden }) => ({ hidden })),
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
