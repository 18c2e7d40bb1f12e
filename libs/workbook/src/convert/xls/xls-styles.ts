import { damaged } from '../../errors.js';
import type { BorderLine, CellStyle, FontStyle } from '../../write/cell-style.js';
import {
  borderOf,
  colorAt,
  fillOf,
  fontFrom,
  formatNumbered,
  HORIZONTALS,
  USUAL_PALETTE,
  VERTICALS,
} from '../binary/codes.js';
import { bitsOf, hasBit } from '../binary/cursor.js';
import { optionalText, type TextReader, XLS, type XlsRecord } from './records.js';

const FIRST_OWN_COLOR = 8;
/** No font has this number. */
const SKIPPED_FONT = 4;
const ROTATIONS = [0, 255, 90, 180];
const AUTOMATIC = 0x7fff;

/** The fonts, number formats, colours and cell styles of an xls file. Ask for a style only once all are read. */
export class XlsStyles {
  private readonly fonts: { font: FontStyle; color: number }[] = [];
  private readonly patterns = new Map<number, string>();
  private readonly palette = [...USUAL_PALETTE];
  private readonly records: { id: number; fields: Buffer }[] = [];
  private readonly styles = new Map<number, CellStyle>();
  private readonly attributed = new Map<number, CellStyle>();

  constructor(
    private readonly version: number,
    private readonly textOf: TextReader,
  ) {}

  read(record: XlsRecord): void {
    const { id } = record;
    if (id === XLS.font || id === XLS.font3) this.readFont(record);
    else if (id === XLS.format || id === XLS.format2) this.readFormat(record);
    else if (id === XLS.xf || id === XLS.xf3 || id === XLS.xf4) this.records.push({ id, fields: record.padded(20) });
    else if (id === XLS.palette) {
      record.skip(2);
      for (let at = FIRST_OWN_COLOR; at < USUAL_PALETTE.length && record.left >= 4; at++) {
        this.palette[at] = colorAt(record.take(4), 0);
      }
    }
  }

  colorOf(index: number): string | undefined {
    return this.palette.at(index);
  }

  fontAt(index: number): FontStyle | undefined {
    const found = this.fonts.at(index > SKIPPED_FONT ? index - 1 : index);
    return found && { ...found.font, color: this.colorOf(found.color) };
  }

  /** For a cell with a value. Without its format a date would pass for a number. */
  ofValue(index: number, place: string): CellStyle | undefined {
    const style = this.at(index);
    // The first 16 are Excel's plain ones, which simple exports use without listing them.
    if (!style && index > 15 && this.records.length > 0) throw damaged(place);
    return style;
  }

  at(index: number): CellStyle | undefined {
    let style = this.styles.get(index);
    if (style || index >= this.records.length) return style;
    const { id, fields } = this.records[index];
    const [font, format] = id === XLS.xf ? [fields.readUInt16LE(0), fields.readUInt16LE(2)] : fields;
    const rest =
      id !== XLS.xf ? this.ofExcel4(fields) : this.version < 8 ? this.ofExcel95(fields) : this.ofExcel97(fields);
    style = { ...this.fontAt(font), ...formatNumbered(format, this.patterns), ...rest };
    this.styles.set(index, style);
    return style;
  }

  /** A cell of Excel 2 has its looks with it, in three bytes. */
  ofAttributes([, formats, looks]: Buffer): CellStyle {
    const key = (formats << 8) | looks;
    let style = this.attributed.get(key);
    if (!style) {
      const [left, right, top, bottom] = [3, 4, 5, 6].map((bit) => borderOf(bitsOf(looks, bit, 1), undefined));
      const format = formatNumbered(bitsOf(formats, 0, 6), this.patterns);
      const horizontal = HORIZONTALS[bitsOf(looks, 0, 3)];
      style = { ...this.fontAt(bitsOf(formats, 6, 2)), ...format, horizontal, left, right, top, bottom };
      this.attributed.set(key, style);
    }
    return style;
  }

  private readFont(record: XlsRecord): void {
    const start = record.padded(4);
    const color = this.version > 2 ? record.padded(2).readUInt16LE(0) : AUTOMATIC;
    const isOld = this.version < 5 || record.id === XLS.font3;
    const font = fontFrom(start, isOld ? Buffer.alloc(8) : record.padded(8));
    if (isOld)
      Object.assign(font, { bold: hasBit(start[2], 0), underline: hasBit(start[2], 2) ? 'single' : undefined });
    font.font = optionalText(record, 1, this.textOf);
    this.fonts.push({ font, color });
  }

  private readFormat(record: XlsRecord): void {
    const given = record.id === XLS.format ? record.u16() : undefined;
    const id = given !== undefined && this.version >= 5 ? given : this.patterns.size;
    this.patterns.set(id, this.textOf(record, this.version < 8 ? record.u8() : record.u16()));
  }

  private border(line: number, color: number): BorderLine | undefined {
    return borderOf(line, this.colorOf(color));
  }

  private fill(code: number, color: number, behind: number): CellStyle {
    return fillOf(code, this.colorOf(color), this.colorOf(behind));
  }

  private ofExcel97(fields: Buffer): CellStyle {
    const [sides, ends, colors] = [fields.readUInt32LE(10), fields.readUInt32LE(14), fields.readUInt16LE(18)];
    const diagonal = this.border(bitsOf(ends, 21, 4), bitsOf(ends, 14, 7));
    return {
      ...alignmentOf(fields[6]),
      rotation: fields[7],
      indent: bitsOf(fields[8], 0, 4),
      shrink: hasBit(fields[8], 4),
      left: this.border(bitsOf(sides, 0, 4), bitsOf(sides, 16, 7)),
      right: this.border(bitsOf(sides, 4, 4), bitsOf(sides, 23, 7)),
      top: this.border(bitsOf(sides, 8, 4), bitsOf(ends, 0, 7)),
      bottom: this.border(bitsOf(sides, 12, 4), bitsOf(ends, 7, 7)),
      falling: hasBit(sides, 30) ? diagonal : undefined,
      rising: hasBit(sides, 31) ? diagonal : undefined,
      ...this.fill(bitsOf(ends, 26, 6), bitsOf(colors, 0, 7), bitsOf(colors, 7, 7)),
    };
  }

  private ofExcel95(fields: Buffer): CellStyle {
    const [area, sides] = [fields.readUInt32LE(8), fields.readUInt32LE(12)];
    return {
      ...alignmentOf(fields[6]),
      rotation: ROTATIONS[bitsOf(fields[7], 0, 2)],
      top: this.border(bitsOf(sides, 0, 3), bitsOf(sides, 9, 7)),
      left: this.border(bitsOf(sides, 3, 3), bitsOf(sides, 16, 7)),
      right: this.border(bitsOf(sides, 6, 3), bitsOf(sides, 23, 7)),
      bottom: this.border(bitsOf(area, 22, 3), bitsOf(area, 25, 7)),
      ...this.fill(bitsOf(area, 16, 6), bitsOf(area, 0, 7), bitsOf(area, 7, 7)),
    };
  }

  /** Also of Excel 3. Their colours end at 23, and the next two are the system's. */
  private ofExcel4(fields: Buffer): CellStyle {
    const color = (index: number): number => (index < 24 ? index : AUTOMATIC);
    const [top, left, bottom, right] = [...fields.subarray(8, 12)].map((side) =>
      this.border(side & 7, color(side >> 3)),
    );
    const area = fields.readUInt16LE(6);
    const fill = this.fill(bitsOf(area, 0, 6), color(bitsOf(area, 6, 5)), color(bitsOf(area, 11, 5)));
    return { ...alignmentOf(fields[4]), vertical: undefined, top, left, bottom, right, ...fill };
  }
}

const alignmentOf = (flags: number): CellStyle => ({
  horizontal: HORIZONTALS[bitsOf(flags, 0, 3)],
  wrap: hasBit(flags, 3),
  vertical: VERTICALS[bitsOf(flags, 4, 3)],
});
