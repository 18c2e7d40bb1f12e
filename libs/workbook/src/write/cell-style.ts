/** How a cell looks, in the words of an xlsx file, and the XML for it. */
import { escapeAttribute } from '../xml/escapes.js';

/** `AARRGGBB`, or one of the theme's colours made lighter or darker. */
export type Color = string | { theme: number; tint: number };

/** The font is Calibri 11 unless it says otherwise. */
export interface FontStyle {
  font?: string;
  /** In points. */
  size?: number;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  underline?: 'single' | 'double' | 'singleAccounting' | 'doubleAccounting';
  script?: 'superscript' | 'subscript';
  color?: Color;
  /** Windows' number for the font's script, which tells whose Excel saved the workbook. */
  charset?: number;
}

export interface BorderLine {
  /** Such as `thin` or `mediumDashed`. */
  line: string;
  color?: Color;
}

export const EDGES = ['left', 'right', 'top', 'bottom'] as const;

export interface CellStyle extends FontStyle, Partial<Record<(typeof EDGES)[number], BorderLine>> {
  /** A number format, such as `@` or `yyyy-mm-dd`. */
  pattern?: string;
  /** Without a pattern: the number of one of Excel's own formats. */
  builtIn?: number;
  fill?: Color;
  /** A pattern such as `lightGray`, drawn in the colour `fill` on `behind`. */
  hatch?: string;
  behind?: Color;
  /** The diagonals. */
  rising?: BorderLine;
  falling?: BorderLine;
  horizontal?: string;
  vertical?: string;
  wrap?: boolean;
  shrink?: boolean;
  indent?: number;
  /** Up to 90 degrees upwards; 91 to 180 downwards; 255 for stacked letters. */
  rotation?: number;
}

export type Attributes = Record<string, string | number | boolean | undefined>;

/** Leaves out those that are undefined. */
export const attributesXml = (attributes: Attributes): string =>
  Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${typeof value === 'string' ? escapeAttribute(value) : Number(value)}"`)
    .join('');

/** An element without content, or nothing where it has no attributes either. */
export function settingsXml(name: string, attributes: Attributes): string {
  const listed = attributesXml(attributes);
  return listed && `<${name}${listed}/>`;
}

/** The value, if Excel takes it. */
export const within = (value: number | undefined, least: number, most: number): number | undefined =>
  value !== undefined && value >= least && value <= most ? value : undefined;

export const colorXml = (name: string, color: Color | undefined): string =>
  settingsXml(name, typeof color === 'object' ? { theme: color.theme, tint: color.tint || undefined } : { rgb: color });

const LONGEST_FONT_NAME = 31;

/** The content of a `<font>`, or of a run's `<rPr>`, in which the name has another tag. */
export function fontXml(style: FontStyle, nameTag: 'name' | 'rFont'): string {
  const name = style.font
    ?.slice(0, LONGEST_FONT_NAME)
    .toWellFormed()
    .replace(/\p{Cc}/gu, '');
  return [
    style.bold ? '<b/>' : '',
    style.italic ? '<i/>' : '',
    style.strike ? '<strike/>' : '',
    settingsXml('u', { val: style.underline }),
    settingsXml('vertAlign', { val: style.script }),
    settingsXml('sz', { val: within(style.size, 1, 409) ?? 11 }),
    colorXml('color', style.color),
    name ? settingsXml(nameTag, { val: name }) : `<${nameTag} val="Calibri"/><family val="2"/>`,
    settingsXml('charset', { val: within(style.charset, 2, 255) }),
  ].join('');
}

export function fillXml({ fill, hatch = fill ? 'solid' : 'none', behind }: CellStyle): string {
  const colors = colorXml('fgColor', fill) + colorXml('bgColor', behind);
  return `<fill><patternFill patternType="${hatch}"${colors ? `>${colors}</patternFill>` : '/>'}</fill>`;
}

export function borderXml(style: CellStyle): string {
  const lineXml = (name: string, border: BorderLine | undefined): string =>
    border ? `<${name} style="${border.line}">${colorXml('color', border.color)}</${name}>` : `<${name}/>`;
  const diagonals = attributesXml({ diagonalUp: style.rising && 1, diagonalDown: style.falling && 1 });
  const edges = EDGES.map((edge) => lineXml(edge, style[edge])).join('');
  return `<border${diagonals}>${edges}${lineXml('diagonal', style.rising ?? style.falling)}</border>`;
}

export const alignmentXml = (style: CellStyle): string =>
  settingsXml('alignment', {
    horizontal: style.horizontal,
    vertical: style.vertical === 'bottom' ? undefined : style.vertical,
    textRotation: style.rotation === 255 ? 255 : within(style.rotation, 1, 180),
    wrapText: style.wrap || undefined,
    indent: within(style.indent, 1, 250),
    shrinkToFit: style.shrink || undefined,
  });

export const hasBorder = (style: CellStyle | undefined): boolean => EDGES.some((edge) => style?.[edge]);
