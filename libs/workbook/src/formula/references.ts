export const LAST_ROW = 1_048_576;
export const LAST_COLUMN = 16_384;

/** A rectangle of cells. Rows and columns count from 1, and both ends belong to it. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** An area as a formula spells it: `B2`, `$B$2:C9`, `B:C` or `2:9`. */
export interface Reference extends Area {
  shape: 'cell' | 'range' | 'columns' | 'rows';
  /** The edges that carry a `$`. */
  fixed: Record<keyof Area, boolean>;
}

export function columnNumber(letters: string): number {
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + (letters.charCodeAt(at) & 31);
  return column;
}

export function columnLetters(column: number): string {
  let letters = '';
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return letters;
}

const CORNER = /^(?:(\$?)([A-Z]{1,3}))?(?:(\$?)(\d{1,7}))?$/i;

interface Edge {
  at: number;
  fixed: boolean;
}

function parseCorner(text: string): { column?: Edge; row?: Edge } | undefined {
  const [match, columnSign, letters, rowSign, digits] = CORNER.exec(text) ?? [];
  if (!match) return undefined;
  const column = letters ? { at: columnNumber(letters), fixed: columnSign === '$' } : undefined;
  const row = digits ? { at: Number(digits), fixed: rowSign === '$' } : undefined;
  if ((column && column.at > LAST_COLUMN) || (row && (row.at < 1 || row.at > LAST_ROW))) return undefined;
  return { column, row };
}

function span(from: Edge | undefined, to: Edge | undefined, last: number): [Edge, Edge] {
  if (from && to) return from.at <= to.at ? [from, to] : [to, from];
  return [
    { at: 1, fixed: true },
    { at: last, fixed: true },
  ];
}

/** Reads a reference that names no sheet. Anything else, such as a name, gives undefined. */
export function parseReference(text: string): Reference | undefined {
  const colon = text.indexOf(':');
  const from = parseCorner(colon < 0 ? text : text.slice(0, colon));
  const to = colon < 0 ? from : parseCorner(text.slice(colon + 1));
  if (!from || !to || !from.row !== !to.row || !from.column !== !to.column) return undefined;
  if (colon < 0 && !(from.row && from.column)) return undefined;
  const [top, bottom] = span(from.row, to.row, LAST_ROW);
  const [left, right] = span(from.column, to.column, LAST_COLUMN);
  return {
    top: top.at,
    left: left.at,
    bottom: bottom.at,
    right: right.at,
    shape: colon < 0 ? 'cell' : !from.row ? 'columns' : !from.column ? 'rows' : 'range',
    fixed: { top: top.fixed, left: left.fixed, bottom: bottom.fixed, right: right.fixed },
  };
}

export function formatReference(reference: Reference): string {
  const { shape, fixed } = reference;
  const corner = (column: 'left' | 'right', row: 'top' | 'bottom'): string =>
    (shape === 'rows' ? '' : (fixed[column] ? '$' : '') + columnLetters(reference[column])) +
    (shape === 'columns' ? '' : (fixed[row] ? '$' : '') + String(reference[row]));
  return shape === 'cell' ? corner('left', 'top') : `${corner('left', 'top')}:${corner('right', 'bottom')}`;
}

/** `B2` or `B2:C9`, as a `ref` attribute spells it. */
export function formatArea({ top, left, bottom, right }: Area): string {
  const first = `${columnLetters(left)}${top}`;
  return top === bottom && left === right ? first : `${first}:${columnLetters(right)}${bottom}`;
}

export const cellArea = (row: number, column: number): Area => ({ top: row, left: column, bottom: row, right: column });

export const overlaps = (one: Area, other: Area): boolean =>
  one.top <= other.bottom && other.top <= one.bottom && one.left <= other.right && other.left <= one.right;

export const encloses = (outer: Area, inner: Area): boolean =>
  outer.top <= inner.top && inner.bottom <= outer.bottom && outer.left <= inner.left && inner.right <= outer.right;

/** What remains of an area around a hole, as up to four areas from the top down. */
export function areasAround(area: Area, hole: Area): Area[] {
  if (!overlaps(area, hole)) return [area];
  const beside = { top: Math.max(area.top, hole.top), bottom: Math.min(area.bottom, hole.bottom) };
  return [
    { ...area, bottom: hole.top - 1 },
    { ...area, ...beside, right: hole.left - 1 },
    { ...area, ...beside, left: hole.right + 1 },
    { ...area, top: hole.bottom + 1 },
  ].filter(({ top, left, bottom, right }) => top <= bottom && left <= right);
}

/** The merges that Excel accepts: of several cells, and over no other. Of two that overlap, the one that starts higher stays. */
export function legalMerges(merges: readonly Area[]): Area[] {
  const overlapping = new Set<Area>();
  const coveredTo: number[] = [];
  const ofSeveral = merges.filter(({ top, left, bottom, right }) => top < bottom || left < right);
  for (const merge of ofSeveral.toSorted((one, other) => one.top - other.top)) {
    const { top, left, bottom, right } = merge;
    let free = left;
    while (free <= right && !(coveredTo[free] >= top)) free++;
    if (free <= right) overlapping.add(merge);
    else for (let column = left; column <= right; column++) coveredTo[column] = bottom;
  }
  return ofSeveral.filter((merge) => !overlapping.has(merge));
}

/** The reference as it reads after its formula was copied by so many rows and columns. It wraps at the sheet's edge. */
export function shiftReference(reference: Reference, rows: number, columns: number): Reference {
  const shifted = (edge: keyof Area, by: number, last: number): number =>
    reference.fixed[edge] ? reference[edge] : ((reference[edge] - 1 + by + last) % last) + 1;
  const moved = { ...reference, fixed: { ...reference.fixed } };
  for (const [low, high, by, last] of [
    ['top', 'bottom', rows, LAST_ROW],
    ['left', 'right', columns, LAST_COLUMN],
  ] as const) {
    const [from, to] = [shifted(low, by, last), shifted(high, by, last)];
    [moved[low], moved[high]] = from <= to ? [from, to] : [to, from];
    if (from > to) [moved.fixed[low], moved.fixed[high]] = [reference.fixed[high], reference.fixed[low]];
  }
  return moved;
}
