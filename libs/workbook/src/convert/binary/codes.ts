/** The numbers by which both xls and xlsb files say things. */
import { damaged } from '../../errors.js';
import type { BorderLine, CellStyle, Color, FontStyle } from '../../write/cell-style.js';
import type { ForeignCell, LineSetup, TextRun } from '../target/content.js';
import { bitsOf, type Cursor, hasBit } from './cursor.js';

export const ERROR_TEXTS = new Map([
  [0x00, '#NULL!'],
  [0x07, '#DIV/0!'],
  [0x0f, '#VALUE!'],
  [0x17, '#REF!'],
  [0x1d, '#NAME?'],
  [0x24, '#NUM!'],
  [0x2a, '#N/A'],
  [0x2b, '#GETTING_DATA'],
]);

export function errorOf(code: number, place: string): { error: string } {
  const error = ERROR_TEXTS.get(code);
  if (!error) throw damaged(place);
  return { error };
}

const double = new DataView(new ArrayBuffer(8));

/** A number in four bytes: a whole one or the upper half of a double, perhaps in hundredths. */
export function packedNumber(cursor: Cursor): number {
  const packed = cursor.i32();
  double.setInt32(0, packed & ~3);
  const number = packed & 2 ? packed >> 2 : double.getFloat64(0);
  return packed & 1 ? number / 100 : number;
}

export const TWIPS_A_POINT = 20;

const words = (list: string): (string | undefined)[] =>
  list.split(' ').map((word) => (word === '-' ? undefined : word));

export const HORIZONTALS = words('- left center right fill justify centerContinuous distributed');
export const VERTICALS = words('top center bottom justify distributed');
const LINES = words(
  '- thin medium dashed dotted thick double hair mediumDashed dashDot mediumDashDot dashDotDot mediumDashDotDot slantDashDot',
);
const HATCHES = words(
  '- solid mediumGray darkGray lightGray darkHorizontal darkVertical darkDown darkUp darkGrid darkTrellis ' +
    'lightHorizontal lightVertical lightDown lightUp lightGrid lightTrellis gray125 gray0625',
);
const UNDERLINES: Record<number, FontStyle['underline']> = {
  0x01: 'single',
  0x02: 'double',
  0x21: 'singleAccounting',
  0x22: 'doubleAccounting',
};
const SCRIPTS = [undefined, 'superscript', 'subscript'] as const;
export const SHEET_STATES = [undefined, 'hidden', 'veryHidden', 'hidden'] as const;

/** The colours by their numbers, unless a workbook has its own from 8 on. Higher numbers mean the system's. */
export const USUAL_PALETTE = (
  '000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF ' +
  '800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF ' +
  '000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 ' +
  '3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333'
)
  .split(' ')
  .map((rgb) => `FF${rgb}`);

export const colorAt = (bytes: Buffer, at: number): string => `FF${bytes.toString('hex', at, at + 3).toUpperCase()}`;

export function borderOf(code: number, color: Color | undefined): BorderLine | undefined {
  const line = LINES[code];
  return line ? { line, color } : undefined;
}

export function fillOf(code: number, fill: Color | undefined, behind: Color | undefined): CellStyle {
  const hatch = HATCHES[code];
  return hatch ? { hatch, fill, behind } : {};
}

/** From a font's first four bytes, and the eight that go from its weight to its script. */
export const fontFrom = (start: Buffer, more: Buffer): FontStyle => ({
  size: start.readUInt16LE(0) / TWIPS_A_POINT,
  italic: hasBit(start[2], 1),
  strike: hasBit(start[2], 3),
  bold: more.readUInt16LE(0) >= 600,
  script: SCRIPTS[more[2]],
  underline: UNDERLINES[more[4]],
  charset: more[6],
});

/** Excel's own formats end here. A higher number means nothing without its pattern. */
const LAST_BUILT_IN = 81;

export const formatNumbered = (id: number, patterns: Map<number, string>): CellStyle =>
  patterns.has(id) ? { pattern: patterns.get(id) } : { builtIn: id <= LAST_BUILT_IN ? id : 0 };

/** `flags` has the level, and whether it is collapsed, hidden or of a set height, from the bit `from` on. */
export const rowSetupOf = (flags: number, from: number, twips: number): LineSetup & { height?: number } => ({
  level: bitsOf(flags, 0, 3),
  collapsed: hasBit(flags, from),
  hidden: hasBit(flags, from + 1),
  height: hasBit(flags, from + 2) ? twips / TWIPS_A_POINT : undefined,
});

export const columnSetupOf = (flags: number): LineSetup => ({
  hidden: hasBit(flags, 0),
  level: bitsOf(flags, 8, 3),
  collapsed: hasBit(flags, 12),
});

/** Reads where each font of a text starts. */
export function withFonts(
  text: string,
  count: number,
  cursor: Cursor,
  fontAt: (index: number) => FontStyle | undefined,
): string | TextRun[] {
  const runs: TextRun[] = [];
  let start = 0;
  let font: FontStyle | undefined;
  for (let run = 0; run < count; run++) {
    const [end, next] = [cursor.u16(), fontAt(cursor.u16())];
    const isInCharacter = /[\udc00-\udfff]/.test(text.charAt(end));
    if (end < start || end >= text.length || isInCharacter) continue;
    if (end > start) runs.push({ text: text.slice(start, end), font });
    [start, font] = [end, next];
  }
  return runs.length > 0 || font ? [...runs, { text: text.slice(start), font }] : text;
}

/** From left to right. Of two cells in one place the later counts, as in Excel. */
export function inOrder<Placed extends ForeignCell>(cells: Placed[]): Placed[] {
  if (cells.every(({ column }, at) => at === 0 || cells[at - 1].column < column)) return cells;
  return [...new Map(cells.map((cell) => [cell.column, cell])).values()].sort(
    (one, other) => one.column - other.column,
  );
}
