import { type Area, cellArea, encloses, LAST_ROW, overlaps } from '#workbook';

export interface RowChoice {
  /** Rows above `first` stay where they are, and rows below `last` close up. */
  first: number;
  last: number;
  /** The rows from `first` to `last` that the part keeps, ascending. */
  rows: ArrayLike<number>;
  /** Surroundings that were dropped: their rows remain, and their cells are gone. */
  cleared?: readonly Area[];
  /** Those of `cleared` that are dropped columns. */
  emptied?: readonly Area[];
  /** Those of `cleared` that other parts have. */
  withheld?: readonly Area[];
  /** Surroundings beside the table that were kept: their cells stay where they are, whatever their rows do. */
  pinned?: readonly Area[];
}

/** How many of some ascending rows are at or above `row`. */
export function countUpTo(rows: ArrayLike<number>, row: number): number {
  let low = 0;
  for (let high = rows.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (rows[middle] <= row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where each row of one source sheet lands in one part. The order holds, so a range lands on one range or nowhere. */
export class RowMap {
  /** For a sheet that is kept whole, except for these areas. */
  static whole(cleared: readonly Area[] = []): RowMap {
    return new RowMap({ first: 1, last: 0, rows: [], cleared });
  }

  readonly first: number;
  readonly last: number;
  readonly rows: ArrayLike<number>;
  readonly cleared: readonly Area[];
  readonly emptied: readonly Area[];
  readonly withheld: readonly Area[];
  readonly pinned: readonly Area[];

  constructor({ first, last, rows, cleared = [], emptied = [], withheld = [], pinned = [] }: RowChoice) {
    this.first = first;
    this.last = last;
    this.rows = rows;
    this.cleared = cleared;
    this.emptied = emptied;
    this.withheld = withheld;
    this.pinned = pinned;
  }

  /** How many of the source's rows 1 to `row` the part has. */
  countUpTo(row: number): number {
    if (row < this.first) return row;
    if (row > this.last) return this.first - 1 + this.rows.length + row - this.last;
    return this.first - 1 + countUpTo(this.rows, row);
  }

  /** The row's number in the part, if the part has it. */
  row(source: number): number | undefined {
    const count = this.countUpTo(source);
    if (source < this.first || source > this.last) return count;
    return this.rows[count - this.first] === source ? count : undefined;
  }

  /** The source row that lands on this row of the part. */
  sourceOf(row: number): number {
    if (row < this.first) return row;
    const beyond = row - this.first - this.rows.length;
    return beyond < 0 ? this.rows[row - this.first] : this.last + 1 + beyond;
  }

  /** The row on which a cell lands, if the part has the cell. Its column never changes. */
  cell(row: number, column: number): number | undefined {
    return this.area(cellArea(row, column))?.top;
  }

  /** What remains of an area, in the part's rows. One that runs to the sheet's end still does. */
  area(area: Area): Area | undefined {
    const { left, right } = area;
    if (this.cleared.some((gone) => encloses(gone, area))) return undefined;
    if (this.isPinned(area)) return { top: area.top, left, bottom: area.bottom, right };
    const top = this.countUpTo(area.top - 1) + 1;
    const bottom = area.bottom === LAST_ROW ? LAST_ROW : this.countUpTo(area.bottom);
    return top <= bottom ? { top, left, bottom, right } : undefined;
  }

  /** Whether the part has every cell of the area. */
  holds(area: Area): boolean {
    return !this.cleared.some((gone) => overlaps(gone, area)) && this.holdsRows(area);
  }

  /** The same, but the cells of dropped columns may be empty. */
  holdsPlaces(area: Area): boolean {
    return !this.cleared.some((gone) => overlaps(gone, area) && !this.emptied.includes(gone)) && this.holdsRows(area);
  }

  isEmptied(row: number, column: number): boolean {
    return this.emptied.some((gone) => encloses(gone, cellArea(row, column)));
  }

  private holdsRows(area: Area): boolean {
    if (this.isPinned(area)) return true;
    const whole = this.countUpTo(area.bottom) - this.countUpTo(area.top - 1) === area.bottom - area.top + 1;
    return whole && !this.pinned.some((still) => overlaps(still, area));
  }

  private isPinned(area: Area): boolean {
    return this.pinned.some((still) => encloses(still, area));
  }
}
