import { damaged, entryTooLarge } from '../../errors.js';
import { MAX_XML_ELEMENTS } from '../../limits.js';
import type { CellStyle, Color, FontStyle } from '../../write/cell-style.js';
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
import { BRT, type XlsbRecord } from './records.js';

const COLOR = { indexed: 1, rgb: 2, theme: 3 };
const THEME_COLORS = 12;
const GRADIENT = 0x28;
const BORDER_BYTES = 10;

/** The fonts, fills, borders and cell styles of an xlsb file. Ask for a style only once all are read. */
export class XlsbStyles {
  private readonly fonts: { fields: Buffer; name: string }[] = [];
  private readonly fills: Buffer[] = [];
  private readonly borders: Buffer[] = [];
  private readonly records: Buffer[] = [];
  private readonly patterns = new Map<number, string>();
  private readonly palette = [...USUAL_PALETTE];
  private readonly styles = new Map<number, CellStyle>();
  private ownColors = 0;
  private count = 0;
  private isInCellStyles = false;

  read(record: XlsbRecord): void {
    const { id } = record;
    if (++this.count > MAX_XML_ELEMENTS) throw entryTooLarge(record.place);
    if (id === BRT.format) this.patterns.set(record.u16(), record.text());
    else if (id === BRT.font) this.fonts.push({ fields: record.padded(21), name: record.text() });
    else if (id === BRT.fill) this.fills.push(record.padded(76));
    else if (id === BRT.border) this.borders.push(record.padded(1 + 5 * BORDER_BYTES));
    else if (id === BRT.cellXfsBegin || id === BRT.cellXfsEnd) this.isInCellStyles = id === BRT.cellXfsBegin;
    else if (id === BRT.xf && this.isInCellStyles) this.records.push(record.padded(14));
    else if (id === BRT.paletteColor && this.ownColors < USUAL_PALETTE.length) {
      this.palette[this.ownColors++] = colorAt(record.padded(3), 0);
    }
  }

  /** The colour whose eight bytes start there. */
  colorIn(fields: Buffer, at: number): Color | undefined {
    const [type, index] = [fields[at] >> 1, fields[at + 1]];
    if (type === COLOR.rgb) return colorAt(fields, at + 4);
    if (type === COLOR.indexed) return this.palette.at(index);
    const tint = Math.max(-1, fields.readInt16LE(at + 2) / 0x7fff);
    return type === COLOR.theme && index < THEME_COLORS ? { theme: index, tint } : undefined;
  }

  fontAt(index: number): FontStyle | undefined {
    const found = this.fonts.at(index);
    if (!found) return undefined;
    const { fields, name } = found;
    return { ...fontFrom(fields, fields.subarray(4)), color: this.colorIn(fields, 12), font: name };
  }

  /** For a cell with a value. Without its format a date would pass for a number. */
  ofValue(index: number, place: string): CellStyle | undefined {
    const style = this.at(index);
    if (!style && index > 0) throw damaged(place);
    return style;
  }

  at(index: number): CellStyle | undefined {
    let style = this.styles.get(index);
    if (style || index >= this.records.length) return style;
    const fields = this.records[index];
    const [format, font, fill, border, flags] = [2, 4, 6, 8, 12].map((at) => fields.readUInt16LE(at));
    style = {
      ...formatNumbered(format, this.patterns),
      ...this.fontAt(font),
      ...this.fillAt(fill),
      ...this.bordersAt(border),
      rotation: fields[10],
      indent: fields[11],
      horizontal: HORIZONTALS[bitsOf(flags, 0, 3)],
      vertical: VERTICALS[bitsOf(flags, 3, 3)],
      wrap: hasBit(flags, 6),
      shrink: hasBit(flags, 8),
    };
    this.styles.set(index, style);
    return style;
  }

  /** A gradient becomes its first colour. */
  private fillAt(index: number): CellStyle {
    const fields = this.fills.at(index);
    if (!fields) return {};
    if (fields[0] === GRADIENT) return { fill: this.colorIn(fields, 68) };
    return fillOf(fields[0], this.colorIn(fields, 4), this.colorIn(fields, 12));
  }

  private bordersAt(index: number): CellStyle {
    const fields = this.borders.at(index);
    if (!fields) return {};
    const [top, bottom, left, right, diagonal] = [0, 1, 2, 3, 4]
      .map((side) => 1 + side * BORDER_BYTES)
      .map((at) => borderOf(fields[at], this.colorIn(fields, at + 2)));
    const [falling, rising] = [0, 1].map((bit) => (hasBit(fields[0], bit) ? diagonal : undefined));
    return { top, bottom, left, right, falling, rising };
  }
}
