import * as sheetjs from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { JobError, text } from '#contract';
import { amountOf } from '../cells/typed-text.js';
import { cellTooLong, overLimit, unreadable } from '../errors.js';
import { MAX_CELL_CHARACTERS, MAX_CONVERTED_CELLS } from '../limits.js';
import { legalSheetName } from '../xlsx/sheet-name.js';

export type ForeignFormat = 'xls' | 'xlsb' | 'ods' | 'HTML' | 'XML';

sheetjs.set_cptable(codePages);

/** The same sheets as an xlsx file, with their values, number formats, merges and widths, and nothing else. */
export function convertToXlsx(source: Buffer | string, format: ForeignFormat): Buffer {
  try {
    const book = sheetjs.read(source, {
      type: typeof source === 'string' ? 'string' : 'buffer',
      dense: true,
      raw: true,
      cellNF: true,
      cellStyles: true,
      cellFormula: false,
      cellHTML: false,
      cellText: false,
    });
    return sheetjs.write(plainCopy(book, format), { type: 'buffer', bookSST: true, compression: true }) as Buffer;
  } catch (error) {
    throw error instanceof JobError ? error : unreadable(text('file_not_converted', { format }));
  }
}

function plainCopy(book: sheetjs.WorkBook, format: ForeignFormat): sheetjs.WorkBook {
  const copy = sheetjs.utils.book_new();
  let cellCount = 0;
  for (const name of book.SheetNames) {
    const sheet: sheetjs.WorkSheet = book.Sheets[name];
    const last = { r: 0, c: 0 };
    const rows = Array.from(sheet['!data'] ?? [], (cells: sheetjs.CellObject[] | undefined, r) =>
      (cells ?? []).map((cell: sheetjs.CellObject | undefined, c) => {
        if (cell?.v === undefined || cell.t === 'z') return undefined;
        if (String(cell.v).length > MAX_CELL_CHARACTERS) throw cellTooLong(sheetjs.utils.encode_cell({ r, c }));
        last.r = r;
        last.c = Math.max(last.c, c);
        return format === 'HTML' ? htmlCell(String(cell.v)) : { t: cell.t, v: cell.v, z: cell.z };
      }),
    );
    // The writer visits every cell of the range, filled or not.
    cellCount += (last.r + 1) * (last.c + 1);
    if (cellCount > MAX_CONVERTED_CELLS) throw overLimit(text('limit_conversion', { format }));
    const plain = {
      '!data': rows.length > 0 ? rows : [[]],
      '!ref': sheetjs.utils.encode_range({ r: 0, c: 0 }, last),
      '!merges': sheet['!merges'],
      '!cols': sheet['!cols']?.map(({ width, wch, hidden }: sheetjs.ColInfo) => ({ width, wch, hidden })),
    };
    sheetjs.utils.book_append_sheet(copy, plain as sheetjs.WorkSheet, legalSheetName(name), true);
  }
  copy.Workbook = {
    WBProps: { date1904: book.Workbook?.WBProps?.date1904 },
    Sheets: book.SheetNames.map((_, at) => ({ Hidden: book.Workbook?.Sheets?.[at]?.Hidden })),
  };
  return copy;
}

/** A web page has only text, of which long digit strings must stay text. */
function htmlCell(value: string): sheetjs.CellObject {
  const amount = amountOf(value);
  return amount ? { t: 'n', v: amount.value, z: amount.pattern } : { t: 's', v: value };
}
