import { escapeAttribute } from '../xml/escapes.js';
import { alignmentXml, borderXml, type CellStyle, fillXml, fontXml } from './cell-style.js';
import { document, Numbered } from './markup.js';

const BUILT_IN_PATTERNS = new Map(
  Object.entries({ General: 0, '0': 1, '0.00': 2, '#,##0': 3, '#,##0.00': 4, '@': 49 }),
);
const FIRST_OWN_PATTERN = 164;

const countedList = (tag: string, items: string[]): string =>
  items.length > 0 ? `<${tag} count="${items.length}">${items.join('')}</${tag}>` : '';

/** The styles of a workbook that is being written. */
export class StyleTable {
  private readonly known = new WeakMap<CellStyle, number>();
  private readonly patterns = new Numbered();
  private readonly fonts = new Numbered();
  private readonly fills = new Numbered();
  private readonly borders = new Numbered();
  private readonly formats = new Numbered();

  /** `usual` is the style of a cell that names none. Its font is the measure of the columns' widths. */
  constructor(usual: CellStyle = {}) {
    // Excel takes the first two fills to be these, whatever the file says.
    for (const hatch of ['none', 'gray125']) this.fills.numberOf(fillXml({ hatch }));
    this.borders.numberOf(borderXml({}));
    this.numberOf(usual);
  }

  get count(): number {
    return this.formats.size;
  }

  /** Quickest when cells share the very same object. */
  numberOf(style: CellStyle): number {
    let number = this.known.get(style);
    if (number === undefined) this.known.set(style, (number = this.formats.numberOf(this.formatOf(style))));
    return number;
  }

  toXml(): string {
    const patterns = [...this.patterns].map(
      ([pattern, at]) => `<numFmt numFmtId="${FIRST_OWN_PATTERN + at}" formatCode="${escapeAttribute(pattern)}"/>`,
    );
    return document('styleSheet', [
      countedList('numFmts', patterns),
      countedList('fonts', [...this.fonts.keys()]),
      countedList('fills', [...this.fills.keys()]),
      countedList('borders', [...this.borders.keys()]),
      countedList('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      countedList('cellXfs', [...this.formats.keys()]),
      countedList('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ]);
  }

  private formatOf(style: CellStyle): string {
    const { pattern, builtIn = 0 } = style;
    const patternId = pattern
      ? (BUILT_IN_PATTERNS.get(pattern) ?? FIRST_OWN_PATTERN + this.patterns.numberOf(pattern))
      : builtIn;
    const fontId = this.fonts.numberOf(`<font>${fontXml(style, 'name')}</font>`);
    const fillId = this.fills.numberOf(fillXml(style));
    const borderId = this.borders.numberOf(borderXml(style));
    const alignment = alignmentXml(style);
    const aspects = { NumberFormat: patternId, Font: fontId, Fill: fillId, Border: borderId, Alignment: alignment };
    const applied = Object.entries(aspects)
      .map(([aspect, isSet]) => (isSet ? ` apply${aspect}="1"` : ''))
      .join('');
    const start = `<xf numFmtId="${patternId}" fontId="${fontId}" fillId="${fillId}" borderId="${borderId}" xfId="0"`;
    return alignment ? `${start}${applied}>${alignment}</xf>` : `${start}${applied}/>`;
  }
}
