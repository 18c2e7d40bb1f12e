/** Lengths, colours and lines, which web pages and OpenDocument spell alike. */
import type { BorderLine, FontStyle } from '../../write/cell-style.js';

export const POINTS_AN_INCH = 72;
const POINTS_A_PIXEL = 0.75;
const POINTS: Partial<Record<string, number>> = {
  pt: 1,
  pc: 12,
  in: 72,
  cm: 72 / 2.54,
  mm: 72 / 25.4,
  px: POINTS_A_PIXEL,
};

/** A bare number counts pixels. */
export function pointsOf(length: string | undefined): number | undefined {
  const [, number, unit = 'px'] = /^\s*(\d{1,9}(?:\.\d*)?|\.\d+)(pt|pc|in|cm|mm|px)?\s*$/i.exec(length ?? '') ?? [];
  return number ? Math.round(100 * Number(number) * (POINTS[unit.toLowerCase()] ?? 1)) / 100 : undefined;
}

export function inchesOf(length: string | undefined): number | undefined {
  const points = pointsOf(length);
  return points && points / POINTS_AN_INCH;
}

const NARROW_DIGITS = /calibri|carlito|times|serif$|\p{sc=Han}|sim(sun|hei)|dengxian|mingliu|gothic|mincho/iu;

/** Excel measures a column in the digits of the workbook's usual font, each of whole pixels. */
export function widthInDigits(
  points: number | undefined,
  { font = 'Calibri', size = 11 }: FontStyle,
): number | undefined {
  const digit = Math.max(1, Math.round((size / POINTS_A_PIXEL) * (NARROW_DIGITS.test(font) ? 0.5 : 0.555)));
  return points && Math.round((100 * points) / POINTS_A_PIXEL / digit) / 100;
}

const NAMED_COLORS = new Map(
  (
    'black:000000 white:FFFFFF red:FF0000 lime:00FF00 blue:0000FF yellow:FFFF00 aqua:00FFFF cyan:00FFFF fuchsia:FF00FF ' +
    'magenta:FF00FF maroon:800000 green:008000 navy:000080 olive:808000 purple:800080 teal:008080 silver:C0C0C0 ' +
    'gray:808080 grey:808080 orange:FFA500 gold:FFD700 pink:FFC0CB brown:A52A2A beige:F5F5DC darkblue:00008B ' +
    'darkgreen:006400 darkred:8B0000 darkgray:A9A9A9 gainsboro:DCDCDC lightblue:ADD8E6 lightgreen:90EE90 ' +
    'lightgray:D3D3D3 lightgrey:D3D3D3 lightyellow:FFFFE0 skyblue:87CEEB steelblue:4682B4 whitesmoke:F5F5F5 windowtext:000000'
  )
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

/** The first colour in a value, as `AARRGGBB`. */
export function colorIn(value: string | undefined): string | undefined {
  for (const [word] of (value ?? '').toLowerCase().matchAll(/url\([^()]*\)|rgba?\([^()]*\)|#?\w+/g)) {
    const [red, green, blue, opacity] = word.startsWith('rgb') ? (word.match(/[\d.]+/g)?.map(Number) ?? []) : [];
    if (blue !== undefined && opacity !== 0)
      return `FF${Buffer.from([red, green, blue]).toString('hex').toUpperCase()}`;
    const rgb = NAMED_COLORS.get(word) ?? /^#?([\da-f]{6})$/.exec(word.replace(/^#(.)(.)(.)$/, '$1$1$2$2$3$3'))?.[1];
    if (rgb) return `FF${rgb.toUpperCase()}`;
  }
  return undefined;
}

/** Such as `1px solid black`. */
export function borderIn(value: string): BorderLine | undefined {
  const words = value.toLowerCase().split(/\s+/);
  const points = words.map(pointsOf).find((length) => length !== undefined);
  const kind = words.find((word) =>
    /^(solid|hairline|double|dotted|dashed|fine-dashed|dash-dot|inset|outset|ridge|groove)/.test(word),
  );
  if (!kind || points === 0) return undefined;
  const weight = words.includes('medium') ? 1.5 : words.includes('thick') ? 3 : (points ?? 0);
  const isThin = weight < 1;
  const broken: Partial<Record<string, string>> = {
    hairline: 'hair',
    dotted: 'dotted',
    dashed: isThin ? 'dashed' : 'mediumDashed',
    'fine-dashed': 'dashed',
    'dash-dot': isThin ? 'dashDot' : 'mediumDashDot',
    'dash-dot-dot': isThin ? 'dashDotDot' : 'mediumDashDotDot',
  };
  const solid = isThin ? 'thin' : weight < 2.2 ? 'medium' : 'thick';
  return { line: kind.startsWith('double') ? 'double' : (broken[kind] ?? solid), color: colorIn(value) };
}

export const isBoldWeight = (weight: string): boolean => /^bold/i.test(weight) || Number(weight) >= 600;

/** The first of a list of fonts, unless it is only a kind of font. */
export function fontNameIn(families: string): string | undefined {
  const name = families.split(',')[0].replace(/["']/g, '').trim();
  return /^(serif|sans-serif|monospace|system-ui|inherit|-.*|)$/i.test(name) ? undefined : name;
}
