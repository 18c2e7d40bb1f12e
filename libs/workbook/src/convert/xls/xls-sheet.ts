import { damaged } from '../../errors.js';
import type { Area } from '../../formula/references.js';
import type { BookLinks } from '../binary/book-links.js';
import { type BinaryCell, CellFormulas } from '../binary/cell-formulas.js';
import { errorOf, inOrder, packedNumber, rowSetupOf } from '../binary/codes.js';
import { bitsOf, type Cursor, hasBit } from '../binary/cursor.js';
import type { ParsedFormula } from '../binary/parsed-formula.js';
import { type ForeignRow, type ForeignValue, LOST_FORMULA } from '../target/content.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { type TextReader, XLS, XlsRecord } from './records.js';
import { RowIndex } from './row-index.js';
import { XlsSetupReader } from './xls-setup.js';
import type { XlsStyles } from './xls-styles.js';

/** What an xls's sheets share. */
export interface XlsGlobals {
  version: number;
  textOf: TextReader;
  styles: XlsStyles;
  links: BookLinks;
  textCount: number;
}

const FORMULAS = [XLS.formula, XLS.formula3, XLS.formula4];
/** The records that begin with the number of their row. */
const OF_A_ROW = new Set([
  ...[XLS.row, XLS.blank, XLS.blanks, XLS.number, XLS.packedNumber, XLS.packedNumbers, XLS.boolErr, XLS.sharedLabel],
  ...[XLS.label, XLS.richLabel, XLS.blank2, XLS.integer2, XLS.number2, XLS.label2, XLS.boolErr2, ...FORMULAS],
]);
/** What may stand between a formula and its text: an array, a shared formula or a data table, old or new. */
const AFTER_FORMULA = [XLS.array, XLS.sharedFormula, XLS.continued, 0x0021, 0x0036, 0x0037, 0x0236];
const NO_NUMBER = 0xffff;

function formulaIn(record: Cursor): ParsedFormula {
  const length = record.u16();
  // A formula that is too long for its record is lost, and its result stays.
  return { tokens: record.take(length <= record.left ? length : 0), extra: record.take(record.left) };
}

/** An xls may list its cells in any order, so one pass finds each row's records, and a second reads them. */
export class XlsSheetReader {
  private readonly record: XlsRecord;
  private readonly formulas: CellFormulas;
  readonly setup: XlsSetupReader;
  private readonly index = new RowIndex();

  constructor(
    stream: Buffer,
    private readonly sheet: ConvertedSheet,
    private readonly globals: XlsGlobals,
  ) {
    this.record = new XlsRecord(stream, sheet.name);
    this.formulas = new CellFormulas(globals.links, sheet.name);
    this.setup = new XlsSetupReader(sheet, globals.version, globals.styles, globals.textOf);
  }

  async copy(start: number, book: ConvertedBook): Promise<void> {
    this.survey(start);
    for (let at = 0; at < this.index.rowCount; at++) {
      if (!this.index.has(at)) continue;
      const row: ForeignRow & { cells: BinaryCell[] } = { number: at + 1, cells: [] };
      this.index.visit(at, (recordStart) => this.readInto(row, this.record.moveTo(recordStart)));
      row.cells = inOrder(row.cells);
      for (const cell of row.cells) this.formulas.spell(cell, row.number);
      book.addRow(this.sheet, row);
      if (book.isBehind) await book.flush();
    }
  }

  private survey(start: number): void {
    let [row, column] = [0, 0];
    this.record.walk(start, (record) => {
      const { id } = record;
      if (OF_A_ROW.has(id)) {
        [row, column] = [record.u16(), record.u16()];
        this.index.add(row, record.start);
      } else if ((id === XLS.array || id === XLS.sharedFormula) && this.globals.version >= 5) {
        const area: Area = {
          top: record.u16() + 1,
          bottom: record.u16() + 1,
          left: record.u8() + 1,
          right: record.u8() + 1,
        };
        record.skip(id === XLS.array ? 6 : 2);
        const kind = id === XLS.array ? 'array' : 'shared';
        this.formulas.add(row + 1, column + 1, { kind, area, formula: formulaIn(record) });
      } else this.setup.read(record);
    });
  }

  private readInto(row: ForeignRow, record: XlsRecord): void {
    const { styles, version } = this.globals;
    const { id, place } = record;
    if (id === XLS.row) {
      const fields = record.padded(16);
      const flags = fields.readUInt16LE(12);
      Object.assign(row, rowSetupOf(flags, 4, bitsOf(fields.readUInt16LE(6), 0, 15)));
      if (hasBit(flags, 7)) row.style = styles.at(bitsOf(fields.readUInt16LE(14), 0, 12));
      return;
    }
    record.skip(2);
    let column = record.u16() + 1;
    if (id === XLS.blanks) {
      while (record.left > 2) row.cells.push({ column: column++, style: styles.at(record.u16()) });
    } else if (id === XLS.packedNumbers) {
      while (record.left > 2) {
        row.cells.push({ column: column++, style: styles.ofValue(record.u16(), place), value: packedNumber(record) });
      }
      if (record.u16() !== column - 2) throw damaged(place);
    } else if (id === XLS.blank) row.cells.push({ column, style: styles.at(record.u16()) });
    else {
      const isOfExcel2 = id < XLS.formula || (id === XLS.formula && version === 2);
      const style = isOfExcel2 ? styles.ofAttributes(record.take(3)) : styles.ofValue(record.u16(), place);
      row.cells.push(
        FORMULAS.includes(id)
          ? { column, style, ...this.formulaOf(record) }
          : { column, style, value: this.valueOf(record) },
      );
    }
  }

  private valueOf(record: XlsRecord): ForeignValue | undefined {
    const { textOf, textCount } = this.globals;
    switch (record.id) {
      case XLS.sharedLabel: {
        const shared = record.u32();
        if (shared >= textCount) throw damaged(record.place);
        return { shared };
      }
      case XLS.number:
      case XLS.number2:
        return record.f64();
      case XLS.packedNumber:
        return packedNumber(record);
      case XLS.integer2:
        return record.u16();
      case XLS.label2:
        return textOf(record, record.u8());
      case XLS.label:
      case XLS.richLabel: {
        const whole = record.joined();
        return textOf(whole, whole.u16());
      }
      case XLS.boolErr:
      case XLS.boolErr2: {
        const [code, isError] = [record.u8(), record.u8()];
        return isError ? errorOf(code, record.place) : code > 0;
      }
    }
    return undefined;
  }

  private formulaOf(record: XlsRecord): Pick<BinaryCell, 'value' | 'parsed' | 'formula'> {
    const result = record.take(8);
    const isSpelled = this.globals.version >= 5 && record.id === XLS.formula;
    if (isSpelled) record.skip(6);
    const formula = isSpelled ? { parsed: formulaIn(record) } : { formula: LOST_FORMULA };
    if (result.readUInt16LE(6) !== NO_NUMBER) return { ...formula, value: result.readDoubleLE(0) };
    const [type, , code] = result;
    if (type > 3) throw damaged(record.place);
    const value =
      type === 0 ? this.textAfter(record) : type === 1 ? code > 0 : type === 2 ? errorOf(code, record.place) : '';
    return { ...formula, value };
  }

  /** Undefined where the program that wrote the file did not work the formula out. */
  private textAfter(record: XlsRecord): string | undefined {
    while (AFTER_FORMULA.includes(record.moveTo(record.end).id));
    if (record.id !== XLS.string && record.id !== XLS.string2) return undefined;
    const whole = record.joined();
    return this.globals.textOf(whole, record.id === XLS.string ? whole.u16() : whole.u8());
  }
}
