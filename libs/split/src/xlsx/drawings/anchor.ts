import { type Area, cellArea, child, descendants, textOf, type XmlElement } from '#workbook';
import type { RowMap } from '../../source/row-map.js';
import { edit, withText } from '../../source/xml-edit.js';

/** A row of the default 15 points, in the drawing's own unit. */
export const USUAL_ROW_HEIGHT = 190_500;

const numberAt = (corner: XmlElement | undefined, name: string): number => Number(textOf(child(corner, name))) || 0;

/** An anchor's own corner, which may be wrapped in alternatives for older programs. */
const cornerOf = (anchor: XmlElement, name: string): XmlElement | undefined =>
  child(anchor, name) ?? descendants(anchor, name).at(0);

export const heightOf = (anchor: XmlElement): number =>
  Number(descendants(anchor, 'ext').find(({ attributes }) => 'cy' in attributes)?.attributes.cy);

/**
 * The cell that a picture or shape belongs to. One that was dragged into place often starts a little above its row,
 * so where it starts in a row's lower half and reaches further into the next, it is the next row's.
 */
export function cellOf(anchor: XmlElement): Area {
  const [from, to] = [cornerOf(anchor, 'from'), cornerOf(anchor, 'to')];
  if (!from) return cellArea(Math.floor(Number(child(anchor, 'pos')?.attributes.y ?? 0) / USUAL_ROW_HEIGHT) + 1, 1);

  const [row, start] = [numberAt(from, 'row'), numberAt(from, 'rowOff')];
  const height = heightOf(anchor);
  const rowsCrossed = numberAt(to, 'row') - row;
  const rowHeight = (start + height - numberAt(to, 'rowOff')) / rowsCrossed;
  const inFirstRow = rowHeight - start;
  const startsEarly = rowsCrossed > 0 && height > 0 && inFirstRow < start && inFirstRow < height / 2;
  return cellArea(row + (startsEarly ? 2 : 1), numberAt(from, 'col') + 1);
}

/** The last row that it reaches into. */
export function bottomOf(anchor: XmlElement): number {
  const to = cornerOf(anchor, 'to');
  return numberAt(to, 'row') + (numberAt(to, 'rowOff') > 0 ? 1 : 0);
}

/** Whether it is placed by cells, rather than by its distance from the sheet's corner. */
export const followsCells = (anchor: XmlElement): boolean => cornerOf(anchor, 'from') !== undefined;

/** How far something that belongs to no row moves: beside the table it stays, and below it follows the table's end. */
export const floatingShift = (row: number, rows: RowMap): number => (row > rows.last ? rows.countUpTo(row) - row : 0);

/** Both corners move alike, so the object keeps its size. */
export function movedDown(anchor: XmlElement, down: number): XmlElement {
  if (down === 0) return anchor;
  const move = (corner: XmlElement): XmlElement =>
    edit(corner, { row: (row) => withText(row, Math.max(0, Number(textOf(row)) + down)) });
  return edit(anchor, { from: move, to: move });
}
