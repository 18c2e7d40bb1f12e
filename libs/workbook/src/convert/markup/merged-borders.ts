import type { Area } from '../../formula/references.js';
import { type CellStyle, hasBorder } from '../../write/cell-style.js';
import { inOrder } from '../binary/codes.js';
import type { ForeignCell } from '../target/content.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';

/** An xlsx draws a merge's frame from all its cells, where other formats give a style only to the first. */
export class MergedBorders {
  private open: { area: Area; style?: CellStyle }[] = [];

  constructor(private readonly sheet: ConvertedSheet) {}

  add(area: Area, style: CellStyle | undefined): void {
    if (hasBorder(style)) this.open.push({ area, style });
  }

  /** A row's cells with those that the merges so far cover. The rows come from the top down. */
  around(row: number, cells: ForeignCell[]): ForeignCell[] {
    if (this.open.length === 0) return cells;
    const covered: ForeignCell[] = [];
    for (const { area, style } of this.open) {
      if (area.bottom < row) continue;
      this.sheet.span(area.right - area.left + 1);
      for (let column = area.left; column <= area.right; column++) covered.push({ column, style });
    }
    this.open = this.open.filter(({ area }) => area.bottom > row);
    return inOrder([...covered, ...cells]);
  }
}
