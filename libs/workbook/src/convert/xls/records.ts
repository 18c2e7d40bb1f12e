/** The records of an xls file ([MS-XLS] 2.4), from those of Excel 2 to those of Excel 97 and later. */
import { JobError, text } from '#contract';
import { damaged, unreadable } from '../../errors.js';
import { Cursor, hasBit } from '../binary/cursor.js';

/** A name that ends in a digit is the record as that version of Excel wrote it. */
export const XLS = {
  blank2: 0x0001,
  integer2: 0x0002,
  number2: 0x0003,
  label2: 0x0004,
  boolErr2: 0x0005,
  formula: 0x0006,
  string2: 0x0007,
  bof2: 0x0009,
  eof: 0x000a,
  header: 0x0014,
  footer: 0x0015,
  externSheet: 0x0017,
  name: 0x0018,
  columnBreaks: 0x001a,
  rowBreaks: 0x001b,
  format2: 0x001e,
  date1904: 0x0022,
  externName: 0x0023,
  columnWidth2: 0x0024,
  leftMargin: 0x0026,
  bottomMargin: 0x0029,
  printHeadings: 0x002a,
  printGrid: 0x002b,
  filePass: 0x002f,
  font: 0x0031,
  continued: 0x003c,
  pane: 0x0041,
  codePage: 0x0042,
  baseWidth: 0x0055,
  columns: 0x007d,
  sheetFlags: 0x0081,
  centerAcross: 0x0083,
  centerDown: 0x0084,
  sheet: 0x0085,
  palette: 0x0092,
  usualWidth: 0x0099,
  filterButtons: 0x009d,
  zoom: 0x00a0,
  pageSetup: 0x00a1,
  pivotTable: 0x00b0,
  packedNumbers: 0x00bd,
  blanks: 0x00be,
  richLabel: 0x00d6,
  xf: 0x00e0,
  merges: 0x00e5,
  texts: 0x00fc,
  sharedLabel: 0x00fd,
  viewBegin: 0x01aa,
  viewEnd: 0x01ab,
  linkedBook: 0x01ae,
  blank: 0x0201,
  number: 0x0203,
  label: 0x0204,
  boolErr: 0x0205,
  formula3: 0x0206,
  string: 0x0207,
  row: 0x0208,
  bof3: 0x0209,
  array: 0x0221,
  usualHeight: 0x0225,
  font3: 0x0231,
  window: 0x023e,
  xf3: 0x0243,
  packedNumber: 0x027e,
  formula4: 0x0406,
  bof4: 0x0409,
  format: 0x041e,
  xf4: 0x0443,
  sharedFormula: 0x04bc,
  bof: 0x0809,
  tabColor: 0x0862,
};

const BOFS = [XLS.bof2, XLS.bof3, XLS.bof4, XLS.bof];
const HEAD_BYTES = 4;

export const startsSubstream = (stream: Buffer, at: number): boolean =>
  at + HEAD_BYTES <= stream.length && BOFS.includes(stream.readUInt16LE(at));

/** A cursor that moves from record to record. */
export class XlsRecord extends Cursor {
  id = -1;
  /** Where the record begins, with its head. */
  start = 0;

  /** Gives the record that begins there. */
  moveTo(start: number): this {
    const { bytes } = this;
    if (start + HEAD_BYTES > bytes.length) throw unreadable(text('file_cut_off'));
    this.id = bytes[start] | (bytes[start + 1] << 8);
    this.start = start;
    this.at = start + HEAD_BYTES;
    this.end = this.at + (bytes[start + 2] | (bytes[start + 3] << 8));
    if (this.end > bytes.length) throw unreadable(text('file_cut_off'));
    return this;
  }

  /** Visits the records of the workbook's or a sheet's substream, but not those of its charts. Gives where it ends. */
  walk(start: number, visit: (record: this) => void): number {
    if (!BOFS.includes(this.moveTo(start).id)) throw damaged(this.place);
    for (let depth = 1, next = this.end; ;) {
      const { id, end } = this.moveTo(next);
      next = end;
      if (id === XLS.eof && --depth === 0) return end;
      if (BOFS.includes(id)) depth++;
      else if (depth === 1 && id !== XLS.eof) visit(this);
    }
  }

  /** The rest of the record, with the records that continue it. */
  joined(): JoinedRecord {
    const { bytes } = this;
    const pieces = [bytes.subarray(this.at, this.end)];
    const next = new XlsRecord(bytes, this.place);
    for (let at = this.end; at + HEAD_BYTES <= bytes.length && next.moveTo(at).id === XLS.continued; at = next.end) {
      pieces.push(bytes.subarray(next.at, next.end));
    }
    return new JoinedRecord(pieces, this.place);
  }
}

export class JoinedRecord extends Cursor {
  /** Where each piece ends. */
  private readonly seams: number[] = [];
  private piece = 0;

  constructor(pieces: Buffer[], place: string) {
    super(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces), place);
    for (const { length } of pieces) this.seams.push((this.seams.at(-1) ?? 0) + length);
  }

  /** A text that goes on in the next piece says there again how wide its characters are. */
  textOver(count: number, startsWide: boolean): string {
    let [whole, isWide] = ['', startsWide];
    for (;;) {
      while (this.seams[this.piece] < this.at) this.piece++;
      const room = this.seams[this.piece] - this.at;
      whole += this.characters(Math.min(count - whole.length, isWide ? room >> 1 : room), isWide);
      if (whole.length === count) return whole;
      if (this.at < this.seams[this.piece]) throw damaged(this.place);
      isWide = hasBit(this.u8(), 0);
    }
  }
}

/** Reads a text of so many characters. Before Excel 97 they are bytes of a code page. */
export type TextReader = (from: Cursor, count: number) => string;

export const unicodeText: TextReader = (from, count) => {
  if (count === 0 && from.left === 0) return '';
  const flags = from.u8();
  from.skip((hasBit(flags, 3) ? 2 : 0) + (hasBit(flags, 2) ? 4 : 0));
  return from instanceof JoinedRecord
    ? from.textOver(count, hasBit(flags, 0))
    : from.characters(count, hasBit(flags, 0));
};

/** A text behind its length, which only looks depend on. One that is not whole is none. */
export function optionalText(from: Cursor, lengthBytes: 1 | 2, textOf: TextReader): string | undefined {
  try {
    return textOf(from, lengthBytes === 1 ? from.u8() : from.u16());
  } catch (error) {
    if (error instanceof JobError) return undefined;
    throw error;
  }
}

/** 2 to 5 for Excel 2 to 95, and 8 for any later one. */
export function versionOf(stream: Buffer): number {
  const bof = new XlsRecord(stream, 'Workbook').moveTo(0);
  if (bof.id !== XLS.bof) return 2 + BOFS.indexOf(bof.id);
  // Many exports give no version, and then have records as Excel 95 does.
  return ({ 2: 2, 3: 3, 4: 4, 6: 8 } as Partial<Record<number, number>>)[bof.padded(2)[1]] ?? 5;
}

/** The record that says so stands among the first. */
export function isEncrypted(stream: Buffer): boolean {
  const record = new XlsRecord(stream, 'Workbook').moveTo(0);
  for (let count = 0; count < 2 && record.end < stream.length; count++) {
    if (record.moveTo(record.end).id === XLS.filePass) return true;
  }
  return false;
}
