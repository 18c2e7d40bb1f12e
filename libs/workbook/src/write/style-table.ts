import { escapeAttribute } from '../xml/escapes.js';
import { document, Numbered } from './markup.js';

/** Colours are `AARRGGBB`. The font is Calibri 11. */
export interface CellStyle {
  /** A number format, such as `@` or `yyyy-mm-dd`. */
  pattern?: string;
  bold?: boolean;
  color?: string;
  fill?: string;
  centered?: boolean;
}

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
  private readonly formats = new Numbered();

  constructor() {
    // Excel takes the first two fills to be these, whatever the file says.
    for (const type of ['none', 'gray125']) this.fills.numberOf(`<fill><patternFill patternType="${type}"/></fill>`);
    this.numberOf({});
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
      countedList('borders', ['<border><left/><right/><top/><bottom/><diagonal/></border>']),
      countedList('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      countedList('cellXfs', [...this.formats.keys()]),
      countedList('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ]);
  }

  private formatOf({ pattern = 'General', bold, color, fill, centered }: CellStyle): string {
    const ink = color ? `<color rgb="${color}"/>` : '';
    const font = `<font>${bold ? '<b/>' : ''}<sz val="11"/>${ink}<name val="Calibri"/><family val="2"/></font>`;
    const solid = `<fill><patternFill patternType="solid"><fgColor rgb="${fill}"/></patternFill></fill>`;
    const patternId = BUILT_IN_PATTERNS.get(pattern) ?? FIRST_OWN_PATTERN + this.patterns.numberOf(pattern);
    const fontId = this.fonts.numberOf(font);
    const fillId = fill ? this.fills.numberOf(solid) : 0;
    const applied = Object.entries({ NumberFormat: patternId, Font: fontId, Fill: fillId, Alignment: centered })
      .map(([aspect, isSet]) => (isSet ? ` apply${aspect}="1"` : ''))
      .join('');
    const start = `<xf numFmtId="${patternId}" fontId="${fontId}" fillId="${fillId}" borderId="0" xfId="0"${applied}`;
    return centered ? `${start}><alignment horizontal="center"/></xf>` : `${start}/>`;
  }
}
