import { damaged, tooManyColumns } from '../../errors.js';
import { MAX_COLUMNS } from '../../limits.js';
import type { BookLinks } from '../binary/book-links.js';
import { type BinaryCell, CellFormulas } from '../binary/cell-formulas.js';
import { errorOf, inOrder, packedNumber, rowSetupOf, withFonts } from '../binary/codes.js';
import { bitsOf, hasBit } from '../binary/cursor.js';
import { type ForeignRow, type ForeignValue, LOST_FORMULA, type TextRun } from '../target/content.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { BRT, type XlsbRecord } from './records.js';
import { XlsbSetupReader } from './xlsb-setup.js';
import type { XlsbStyles } from './xlsb-styles.js';

/** What an xlsb's sheets share. */
export interface XlsbGlobals {
  styles: XlsbStyles;
  links: BookLinks;
  textCount: number;
}

export function richTextIn(record: XlsbRecord, styles: XlsbStyles): string | TextRun[] {
  const [flags, characters] = [record.u8(), record.text()];
  return hasBit(flags, 0) ? withFonts(characters, record.u32(), record, (font) => styles.fontAt(font)) : characters;
}

/** Takes the records of a sheet in turn. */
export class XlsbSheetReader {
  /** Whether the record that ends the rows has come. */
  isWhole = false;
  private isInRows = false;
  private row?: ForeignRow & { cells: BinaryCell[] };
  private readonly formulas: CellFormulas;
  private readonly setup: XlsbSetupReader;

  constructor(
    private readonly sheet: ConvertedSheet,
    private readonly globals: XlsbGlobals,
    private readonly book: ConvertedBook,
  ) {
    this.formulas = new CellFormulas(globals.links, sheet.name);
    this.setup = new XlsbSetupReader(sheet, globals.styles);
  }

  read(record: XlsbRecord): void {
    const { id } = record;
    if (id === BRT.rowsBegin) this.isInRows = true;
    else if (!this.isInRows) this.setup.read(record);
    else if (id === BRT.row) this.startRow(record);
    else if (id <= BRT.nextSharedText || id === BRT.richText) this.readCell(record);
    else if (id >= BRT.arrayFormula && id <= BRT.dataTable) this.readCommonFormula(record);
    else if (id === BRT.rowsEnd) {
      this.endRow();
      [this.isInRows, this.isWhole] = [false, true];
    }
  }

  private startRow(record: XlsbRecord): void {
    this.endRow();
    const [number, style, twips, flags] = [record.u32() + 1, record.u32(), record.u16(), record.u16() >> 8];
    this.row = { number, cells: [], ...rowSetupOf(flags, 3, twips) };
    if (hasBit(flags, 6)) this.row.style = this.globals.styles.at(style);
  }

  /** A shared formula follows its first cell, so none is spelled sooner. */
  private endRow(): void {
    const { row } = this;
    if (!row) return;
    row.cells = inOrder(row.cells);
    for (const cell of row.cells) this.formulas.spell(cell, row.number);
    this.book.addRow(this.sheet, row);
    this.row = undefined;
  }

  private readCell(record: XlsbRecord): void {
    const { row } = this;
    if (!row) throw damaged(record.place);
    const isNext = record.id >= BRT.nextBlank && record.id <= BRT.nextSharedText;
    const id = isNext ? record.id - BRT.nextBlank + BRT.blank : record.id;
    const column = (isNext ? (row.cells.at(-1)?.column ?? 0) : record.u32()) + 1;
    const [{ styles }, index] = [this.globals, bitsOf(record.u32(), 0, 24)];
    const style = id === BRT.blank ? styles.at(index) : styles.ofValue(index, record.place);
    const cell: BinaryCell = { column, style, value: this.valueOf(id, record) };
    if (id >= BRT.textFormula && id <= BRT.errorFormula) {
      record.skip(2);
      cell.parsed = record.formula();
    }
    if (row.cells.push(cell) > MAX_COLUMNS) throw tooManyColumns(row.number);
  }

  private valueOf(id: number, record: XlsbRecord): ForeignValue | undefined {
    switch (id) {
      case BRT.sharedText: {
        const shared = record.u32();
        if (shared >= this.globals.textCount) throw damaged(record.place);
        return { shared };
      }
      case BRT.packedNumber:
        return packedNumber(record);
      case BRT.number:
      case BRT.numberFormula:
        return record.f64();
      case BRT.text:
      case BRT.textFormula:
        return record.text();
      case BRT.richText:
        return richTextIn(record, this.globals.styles);
      case BRT.boolean:
      case BRT.booleanFormula:
        return record.u8() > 0;
      case BRT.error:
      case BRT.errorFormula:
        return errorOf(record.u8(), record.place);
    }
    return undefined;
  }

  private readCommonFormula(record: XlsbRecord): void {
    const first = this.row?.cells.at(-1);
    if (!this.row || !first) throw damaged(record.place);
    const area = record.area();
    if (record.id === BRT.dataTable) {
      Object.assign(first, { parsed: undefined, formula: LOST_FORMULA, array: area });
      return;
    }
    if (record.id === BRT.arrayFormula) record.skip(1);
    const kind = record.id === BRT.arrayFormula ? 'array' : 'shared';
    this.formulas.add(this.row.number, first.column, { kind, area, formula: record.formula() });
  }
}
