import { type CellStyle, EDGES } from '../../write/cell-style.js';
import { attribute, child, childrenOf, descendants, localName, type XmlElement } from '../../xml/tree.js';
import { borderIn, colorIn, fontNameIn, isBoldWeight, pointsOf } from '../markup/css-values.js';
import { patternOfStyle } from './number-styles.js';

export type Properties = Partial<Record<string, string>>;

const MOST_ANCESTORS = 50;
const HORIZONTALS = new Map(
  Object.entries({ start: 'left', left: 'left', center: 'center', end: 'right', right: 'right', justify: 'justify' }),
);
const VERTICALS = new Map(Object.entries({ top: 'top', middle: 'center', bottom: 'bottom' }));
const POINTS_AN_INDENT = 9;

/** The attributes of all of an element's `…-properties`, by their local names. */
export function propertiesOf(style: XmlElement | undefined): Properties {
  const properties: Properties = {};
  for (const { name, attributes } of childrenOf(style)) {
    if (!name.endsWith('-properties')) continue;
    const isOfText = localName(name) === 'text-properties';
    for (const [key, value] of Object.entries(attributes)) {
      // That of a text is a highlight, and no fill.
      if (!isOfText || key !== 'fo:background-color') properties[localName(key)] = value;
    }
  }
  return properties;
}

/** Degrees to the left, as Excel counts them. It cannot turn a text on its head. */
function rotationOf(angle: string): number {
  const degrees = ((Math.round(parseFloat(angle)) % 180) + 180) % 180;
  return degrees === 90 && parseFloat(angle) > 180 ? 180 : degrees <= 90 ? degrees : 270 - degrees;
}

/** All that an OpenDocument file says outside its sheets: styles of every family, pages and windows. */
export class OdsStyles {
  /** By family and name. The default style of a family has no name. */
  private readonly named = new Map<string, XmlElement>();
  private readonly cellStyles = new Map<string, CellStyle>();
  private readonly inheritedProperties = new Map<string, Properties>();
  private readonly spanStyles = new WeakMap<CellStyle, Map<string, CellStyle>>();

  /** Takes a section such as `office:styles`. */
  add(section: XmlElement): void {
    if (localName(section.name) === 'settings') {
      const sheets = descendants(section, 'config-item-map-named').find((map) => attribute(map, 'name') === 'Tables');
      for (const window of childrenOf(sheets)) this.named.set(`window ${attribute(window, 'name')}`, window);
      return;
    }
    for (const entry of childrenOf(section)) {
      const kind = localName(entry.name);
      const family = attribute(entry, 'family') ?? (kind.endsWith('-style') ? 'number' : kind);
      this.named.set(`${family} ${attribute(entry, 'name') ?? ''}`, entry);
    }
  }

  find(family: string, name: string | undefined): XmlElement | undefined {
    return this.named.get(`${family} ${name ?? ''}`);
  }

  /** For the styles of rows, columns and sheets. */
  properties(family: string, name = ''): Properties {
    const key = `${family} ${name}`;
    let properties = this.inheritedProperties.get(key);
    if (!properties) {
      properties = this.lineOf(family, name).reduce<Properties>(
        (all, style) => ({ ...all, ...propertiesOf(style) }),
        {},
      );
      this.inheritedProperties.set(key, properties);
    }
    return properties;
  }

  ofCell(name = 'Default'): CellStyle {
    let style = this.cellStyles.get(name);
    if (!style) {
      style = { font: 'Arial', size: 10 };
      for (const source of this.lineOf('table-cell', name)) this.apply(source, style);
      this.cellStyles.set(name, style);
    }
    return style;
  }

  /** For a piece of a cell's text. */
  ofSpan(name: string, around: CellStyle): CellStyle {
    const known = this.spanStyles.get(around) ?? new Map<string, CellStyle>();
    let style = known.get(name);
    if (!style) {
      style = { ...around };
      for (const source of this.lineOf('text', name)) this.applyFont(propertiesOf(source), style);
      this.spanStyles.set(around, known.set(name, style));
    }
    return style;
  }

  /** A style behind those that it inherits from. */
  private lineOf(family: string, name: string): XmlElement[] {
    const line: XmlElement[] = [];
    for (let style = this.find(family, name); style && line.length < MOST_ANCESTORS;) {
      line.unshift(style);
      const parent = attribute(style, 'parent-style-name');
      style = parent ? this.find(family, parent) : undefined;
    }
    const usual = this.find(family, '');
    return usual ? [usual, ...line] : line;
  }

  private apply(source: XmlElement, style: CellStyle): void {
    const format = this.find('number', attribute(source, 'data-style-name'));
    if (format) style.pattern = patternOfStyle(format, (name) => this.find('number', name));
    const given = propertiesOf(source);
    this.applyFont(given, style);
    const set = <Key extends keyof CellStyle>(
      key: Key,
      value: string | undefined,
      read: (value: string) => CellStyle[Key],
    ): void => {
      if (value !== undefined) style[key] = read(value);
    };
    set('fill', given['background-color'], colorIn);
    for (const edge of EDGES) set(edge, given[`border-${edge}`] ?? given.border, borderIn);
    set('rising', given['diagonal-bl-tr'], borderIn);
    set('falling', given['diagonal-tl-br'], borderIn);
    set('horizontal', given['text-align'], (align) => HORIZONTALS.get(align));
    if (given['text-align-source'] === 'value-type') style.horizontal = undefined;
    if (given['repeat-content'] === 'true') style.horizontal = 'fill';
    set('vertical', given['vertical-align'], (align) => VERTICALS.get(align));
    set('wrap', given['wrap-option'], (option) => option === 'wrap');
    set('shrink', given['shrink-to-fit'], (shrinks) => shrinks === 'true');
    set('rotation', given['rotation-angle'], rotationOf);
    if (given.direction === 'ttb') style.rotation = 255;
    const indent = attribute(child(source, 'paragraph-properties'), 'margin-left');
    set('indent', indent, (length) => Math.round((pointsOf(length) ?? 0) / POINTS_AN_INDENT));
  }

  private applyFont(given: Properties, style: CellStyle): void {
    const { 'font-name': face, 'font-weight': weight, 'font-style': slant, 'text-position': position } = given;
    const family = (face && attribute(this.find('font-face', face), 'font-family')) ?? face ?? given['font-family'];
    style.font = (family && fontNameIn(family)) ?? style.font;
    style.size = pointsOf(given['font-size']) ?? style.size;
    if (weight) style.bold = isBoldWeight(weight);
    if (slant) style.italic = slant !== 'normal';
    if (given.color) style.color = colorIn(given.color);
    if (given['use-window-font-color'] === 'true') style.color = undefined;
    const [underline, strike] = [given['text-underline-style'], given['text-line-through-style']];
    const lines = given['text-underline-type'] === 'double' ? 'double' : 'single';
    if (underline) style.underline = underline === 'none' ? undefined : lines;
    if (strike) style.strike = strike !== 'none';
    if (position)
      style.script = /^(sub|-)/.test(position) ? 'subscript' : position.startsWith('0') ? undefined : 'superscript';
  }
}
