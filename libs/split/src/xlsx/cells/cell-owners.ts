import { type Area, cellArea, encloses } from '#workbook';
import type { OutputSheet } from '../../plan/plan-workbook.js';
import type { SheetLayout } from '../../source/layout.js';
import type { RowMap } from '../../source/row-map.js';
import { groupBy } from '../../source/xml-edit.js';

export const NO_PART = -1;
export const ALL_PARTS = -2;

/** Which part gets each cell of one source sheet. A cell that several get counts as everybody's. */
export class CellOwners {
  /** What all parts have in common: where the table lies, and what becomes of its surroundings. */
  readonly frame: RowMap;
  private readonly ofRow: Int32Array;

  private constructor(
    readonly layout: SheetLayout,
    /** How many there are in all. */
    readonly parts: number,
    outputs: { part: number; rows: RowMap }[],
  ) {
    this.frame = outputs[0].rows;
    const ofRow = new Int32Array(this.frame.last + 1).fill(NO_PART).fill(ALL_PARTS, 0, this.frame.first);
    for (const { part, rows } of outputs) {
      for (let at = 0; at < rows.rows.length; at++) {
        ofRow[rows.rows[at]] = ofRow[rows.rows[at]] === NO_PART ? part : ALL_PARTS;
      }
    }
    this.ofRow = ofRow;
  }

  static ofEachSheet(parts: readonly (readonly OutputSheet[])[]): CellOwners[] {
    const outputs = parts.flatMap((sheets, part) => sheets.map(({ layout, rows }) => ({ part, layout, rows })));
    return Array.from(
      groupBy(outputs, ({ layout }) => layout),
      ([layout, own]) => new CellOwners(layout, parts.length, own),
    );
  }

  /** A part's index, `NOBODY` or `EVERYBODY`. */
  of(row: number, column: number): number {
    const { cleared, withheld, pinned } = this.frame;
    const within = (area: Area): boolean => encloses(area, cellArea(row, column));
    if (withheld.length === 0 && cleared.some(within)) return NO_PART;
    return pinned.some(within) ? ALL_PARTS : this.ofWholeRow(row);
  }

  ofWholeRow(row: number): number {
    return row > this.frame.last ? ALL_PARTS : this.ofRow[row];
  }
}
