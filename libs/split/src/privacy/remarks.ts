import type { Table, TableMap } from '#table';
import type { OuterCell } from './outer-cells.js';

/** A column with more cells than this is data, with a title or without. */
const MOST_IN_A_COLUMN = 20_000;
const MOST_IN_ALL = 200_000;

/** Gathers the cells that stand in a table's rows, but in none of its titled columns. */
export class Remarks<Cell extends OuterCell> {
  /** By column. */
  private readonly isData: boolean[] = [];
  private readonly firstFilled: (number | undefined)[] = [];
  private readonly byColumn = new Map<number, Cell[]>();
  private count = 0;

  constructor({ columns, left, right, headerTop, headerRow }: Table) {
    const titled = new Set(columns.filter(({ title }) => title !== '').map(({ column }) => column));
    for (let column = 0; column <= right; column++)
      this.isData[column] = column >= left && (titled.has(column) || headerRow < headerTop);
  }

  /** For each filled cell below the header. If it is true, `add` the cell. */
  wants(row: number, column: number): boolean {
    this.firstFilled[column] ??= row;
    return !this.isData[column];
  }

  add(cell: Cell): void {
    const { column } = cell;
    const found = this.byColumn.get(column) ?? [];
    this.byColumn.set(column, found);
    if (found.push(cell) <= MOST_IN_A_COLUMN && ++this.count <= MOST_IN_ALL) return;
    this.isData[column] = true;
    this.byColumn.delete(column);
    this.count -= found.length;
  }

  /** A column that nearly every row fills is data too, unless it is part of something beside the table. */
  finish({ roleOf, rows, body, blocks }: TableMap): { cells: Cell[]; holdsData: (column: number) => boolean } {
    const others = blocks.filter(({ isBeside, kind }) => isBeside && kind !== 'columns').map(({ area }) => area);
    const isOther = (column: number): boolean => others.some(({ left, right }) => left <= column && column <= right);
    const inRows = [...this.byColumn].map(
      ([at, all]) => [at, all.filter(({ row }) => roleOf(row) === 'data')] as const,
    );
    const sparse = new Map(inRows.filter(([, cells]) => cells.length < Math.max(3, 0.9 * rows)));
    return {
      cells: [...sparse].flatMap(([column, cells]) => (isOther(column) ? [] : cells)),
      holdsData: (column) =>
        (this.firstFilled[column] ?? Infinity) <= body.bottom && !sparse.has(column) && !isOther(column),
    };
  }
}
