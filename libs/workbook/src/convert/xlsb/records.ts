/** The records of an xlsb file ([MS-XLSB] 2.4). */
import { damaged, entryTooLarge } from '../../errors.js';
import type { Area } from '../../formula/references.js';
import { MAX_ROW_BYTES } from '../../limits.js';
import type { Package } from '../../package/package.js';
import { Cursor } from '../binary/cursor.js';
import type { ParsedFormula } from '../binary/parsed-formula.js';
import type { ConvertedBook } from '../target/converted-book.js';

export const BRT = {
  row: 0,
  blank: 1,
  packedNumber: 2,
  error: 3,
  boolean: 4,
  number: 5,
  text: 6,
  sharedText: 7,
  textFormula: 8,
  numberFormula: 9,
  booleanFormula: 10,
  errorFormula: 11,
  /** From here to 18: as 1 to 7, for the next column. */
  nextBlank: 12,
  nextSharedText: 18,
  listedText: 19,
  name: 39,
  font: 43,
  format: 44,
  fill: 45,
  border: 46,
  xf: 47,
  columns: 60,
  richText: 62,
  window: 137,
  rowsBegin: 145,
  rowsEnd: 146,
  sheetFlags: 147,
  pane: 151,
  bookFlags: 153,
  sheet: 156,
  filter: 161,
  merge: 176,
  pivotPlace: 314,
  table: 343,
  otherBook: 355,
  ownBook: 357,
  sameSheet: 358,
  addInFunction: 361,
  externSheet: 362,
  rowBreaks: 392,
  columnBreaks: 394,
  pageBreak: 396,
  viewBegin: 423,
  viewEnd: 424,
  arrayFormula: 426,
  sharedFormula: 427,
  dataTable: 428,
  paletteColor: 475,
  margins: 476,
  printOptions: 477,
  pageSetup: 478,
  pageLines: 479,
  usualSizes: 485,
  cellXfsBegin: 617,
  cellXfsEnd: 618,
  addIn: 667,
};

const NO_TEXT = 0xffffffff;
const LONGEST_HEAD = 6;

export class XlsbRecord extends Cursor {
  id = -1;

  text(): string {
    const length = this.u32();
    return length === NO_TEXT ? '' : this.characters(length, true);
  }

  area(): Area {
    return { top: this.u32() + 1, bottom: this.u32() + 1, left: this.u32() + 1, right: this.u32() + 1 };
  }

  formula(): ParsedFormula {
    return { tokens: this.take(this.u32()), extra: this.take(this.left < 4 ? 0 : this.u32()) };
  }

  /** Moves to the next record, if all of it is here. */
  next(): boolean {
    const { bytes } = this;
    let at = this.end;
    let id = bytes[at++];
    if (id & 0x80) id = (id & 0x7f) | (bytes[at++] << 7);
    let length = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80 && shift < 28; shift += 7)
      length |= ((byte = bytes[at++]) & 0x7f) << shift;
    if (length > MAX_ROW_BYTES && this.end + LONGEST_HEAD <= bytes.length) throw entryTooLarge(this.place);
    if (at + length > bytes.length) return false;
    [this.id, this.at, this.end] = [id, at, at + length];
    return true;
  }
}

/** Visits an entry's records, and lets the book write what they give. */
export async function walkRecords(
  source: Package,
  path: string,
  book: ConvertedBook,
  visit: (record: XlsbRecord) => void,
): Promise<void> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of source.stream(path)) {
    const record = new XlsbRecord(rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk, path, 0, 0);
    while (record.next()) {
      visit(record);
      if (book.isBehind) await book.flush();
    }
    rest = record.bytes.subarray(record.end);
  }
  if (rest.length > 0) throw damaged(path);
}
