import { builtInPattern, GENERAL, type NumberFormat, numberFormatOf } from '../cells/number-format.js';
import { type Region, regionOf } from '../cells/regional-formats.js';
import { damaged } from '../errors.js';
import { child, childrenOf, type XmlElement } from '../xml/tree.js';

/** A workbook's cell styles, by the index that a cell's `s` gives. */
export class Styles {
  private readonly cellStyles: XmlElement[];
  private readonly patterns: Map<string, string>;
  private readonly region: Region | undefined;
  private readonly formats = new Map<number, NumberFormat>();

  /** `xml` is undefined for a workbook without styles. */
  constructor(readonly xml: XmlElement | undefined) {
    this.cellStyles = childrenOf(child(xml, 'cellXfs'), 'xf');
    this.patterns = new Map(
      childrenOf(child(xml, 'numFmts')).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
    );
    this.region = regionOf(
      childrenOf(child(xml, 'fonts')).map((font) => ({
        name: child(font, 'name')?.attributes.val,
        charset: Number(child(font, 'charset')?.attributes.val),
      })),
    );
  }

  cellStyle(style: number): XmlElement | undefined {
    return this.cellStyles.at(style);
  }

  numberFormat(style: number): NumberFormat {
    let format = this.formats.get(style);
    if (!format) {
      // Without its format a date would pass for a number.
      if (!this.xml && style > 0) throw damaged('styles.xml');
      const id = this.cellStyle(style)?.attributes.numFmtId;
      if (id === undefined) return GENERAL;
      format = numberFormatOf(this.patterns.get(id) ?? builtInPattern(Number(id), this.region));
      this.formats.set(style, format);
    }
    return format;
  }
}
