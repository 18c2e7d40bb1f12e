import type { BorderLine, CellStyle, FontStyle } from '../../write/cell-style.js';
import { child, childrenOf, type XmlElement } from '../../xml/tree.js';
import { colorIn } from '../markup/css-values.js';
import type { LooseAttributes } from './loose-xml.js';

const lookUp = <Value>(table: Record<string, Value>): Map<string | undefined, Value> => new Map(Object.entries(table));

/** A number is that of a built-in format. */
const NAMED_FORMATS = lookUp<number | string>({
  General: 0,
  'General Number': 0,
  'General Date': 22,
  'Long Date': 'dddd, mmmm dd, yyyy',
  'Medium Date': 15,
  'Short Date': 14,
  'Long Time': 19,
  'Medium Time': 18,
  'Short Time': 20,
  Currency: '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)',
  'Euro Currency': '"€"#,##0.00_);[Red]\\("€"#,##0.00\\)',
  Fixed: 2,
  Standard: 4,
  Percent: 10,
  Scientific: 11,
  'Yes/No': '"Yes";"Yes";"No"',
  'True/False': '"True";"True";"False"',
  'On/Off': '"On";"On";"Off"',
});
const HORIZONTALS = lookUp({
  Left: 'left',
  Center: 'center',
  Right: 'right',
  Fill: 'fill',
  Justify: 'justify',
  Distributed: 'distributed',
  CenterAcrossSelection: 'centerContinuous',
});
const VERTICALS = lookUp({ Top: 'top', Center: 'center', Justify: 'justify', Distributed: 'distributed' });
const UNDERLINES = lookUp<FontStyle['underline']>({
  Single: 'single',
  Double: 'double',
  SingleAccounting: 'singleAccounting',
  DoubleAccounting: 'doubleAccounting',
});
const SCRIPTS = lookUp<FontStyle['script']>({ Superscript: 'superscript', Subscript: 'subscript' });
const HATCHES = lookUp({
  Gray75: 'darkGray',
  Gray50: 'mediumGray',
  Gray25: 'lightGray',
  Gray125: 'gray125',
  Gray0625: 'gray0625',
  HorzStripe: 'darkHorizontal',
  VertStripe: 'darkVertical',
  ReverseDiagStripe: 'darkDown',
  DiagStripe: 'darkUp',
  DiagCross: 'darkGrid',
  ThickDiagCross: 'darkTrellis',
  ThinHorzStripe: 'lightHorizontal',
  ThinVertStripe: 'lightVertical',
  ThinReverseDiagStripe: 'lightDown',
  ThinDiagStripe: 'lightUp',
  ThinHorzCross: 'lightGrid',
  ThinDiagCross: 'lightTrellis',
});
/** By weight, from 0. */
const LINES = lookUp({
  Continuous: ['hair', 'thin', 'medium', 'thick'],
  Dash: ['dashed', 'dashed', 'mediumDashed'],
  Dot: ['dotted'],
  DashDot: ['dashDot', 'dashDot', 'mediumDashDot'],
  DashDotDot: ['dashDotDot', 'dashDotDot', 'mediumDashDotDot'],
  SlantDashDot: ['slantDashDot'],
  Double: ['double'],
});
const POSITIONS = {
  left: 'Left',
  right: 'Right',
  top: 'Top',
  bottom: 'Bottom',
  falling: 'DiagonalLeft',
  rising: 'DiagonalRight',
};

/** `Text` is how some exports name `@`. */
function formatOf({ format = 'General' }: LooseAttributes): CellStyle {
  const known = NAMED_FORMATS.get(format) ?? (format === 'Text' ? '@' : format);
  return typeof known === 'number' ? { pattern: undefined, builtIn: known } : { pattern: known, builtIn: undefined };
}

const fontOf = (given: LooseAttributes): FontStyle => ({
  font: given.fontname ?? 'Arial',
  size: Number(given.size ?? 10),
  bold: given.bold === '1',
  italic: given.italic === '1',
  strike: given.strikethrough === '1',
  underline: UNDERLINES.get(given.underline),
  script: SCRIPTS.get(given.verticalalign),
  color: colorIn(given.color),
  charset: Number(given.charset),
});

function interiorOf({ pattern, color, patterncolor }: LooseAttributes): CellStyle {
  const hatch = HATCHES.get(pattern);
  if (hatch) return { hatch, fill: colorIn(patterncolor), behind: colorIn(color) };
  return { hatch, fill: pattern === 'Solid' ? colorIn(color) : undefined, behind: undefined };
}

function placementOf(given: LooseAttributes): CellStyle {
  const degrees = Math.round(Number(given.rotate));
  return {
    horizontal: HORIZONTALS.get(given.horizontal),
    vertical: VERTICALS.get(given.vertical),
    wrap: given.wraptext === '1',
    shrink: given.shrinktofit === '1',
    indent: Math.round(Number(given.indent)),
    rotation: given.verticaltext === '1' ? 255 : degrees < 0 ? 90 - degrees : degrees,
  };
}

function bordersOf(list: XmlElement): CellStyle {
  const lineAt = (position: string): BorderLine | undefined => {
    const given: LooseAttributes =
      childrenOf(list).find(({ attributes }) => attributes.position === position)?.attributes ?? {};
    const lines = LINES.get(given.linestyle);
    return lines && { line: lines[Number(given.weight ?? 0)] ?? lines.at(-1), color: colorIn(given.color) };
  };
  return Object.fromEntries(Object.entries(POSITIONS).map(([edge, position]) => [edge, lineAt(position)]));
}

/** Each aspect that a style names takes the place of its parent's whole. */
export function styleFrom(style: XmlElement, parent: CellStyle): CellStyle {
  const aspect = (name: string, read: (given: LooseAttributes, found: XmlElement) => CellStyle): CellStyle => {
    const found = child(style, name);
    return found ? read(found.attributes, found) : {};
  };
  return {
    ...parent,
    ...aspect('numberformat', formatOf),
    ...aspect('font', fontOf),
    ...aspect('interior', interiorOf),
    ...aspect('alignment', placementOf),
    ...aspect('borders', (_, list) => bordersOf(list)),
  };
}

/** The font inside a tag of a cell's text, such as `<B>`. */
export function fontInside(tag: string, given: LooseAttributes, around: FontStyle): FontStyle {
  const { face = around.font, size = around.size, color } = given;
  if (tag === 'font') return { ...around, font: face, size: Number(size), color: colorIn(color) ?? around.color };
  return { ...around, ...TAG_FONTS.get(tag) };
}

export const TAG_FONTS = lookUp<FontStyle>({
  b: { bold: true },
  strong: { bold: true },
  i: { italic: true },
  em: { italic: true },
  u: { underline: 'single' },
  s: { strike: true },
  strike: { strike: true },
  del: { strike: true },
  sub: { script: 'subscript' },
  sup: { script: 'superscript' },
});
