import { amountIn, equalsSum, type Table, type TableMap } from '#table';
import type { Cell, Token } from '#workbook';

/** A column with more cells than this is data, with a title or without. */
const MOST_IN_A_COLUMN = 20_000;
const MOST_IN_ALL = 200_000;

export interface Remark {
  row: number;
  column: number;
  shown: Cell | undefined;
  formula?: { tokens: readonly Token[] | undefined };
}

/** As the only cell under the title `Grand total` is, which happens to stand in the first record's row. */
function isOfWholeTable({ column, shown, formula }: Remark, { facts }: TableMap): boolean {
  const readsRows = (token: Token): boolean =>
    token.kind === 'reference' && !token.qualifier && token.reference.top < token.reference.bottom;
  const amount = shown?.type === 'number' ? { point: shown.value, comma: NaN } : amountIn(String(shown?.value));
  const isSum = [...facts].some(
    ([other, { sum, terms }]) =>
      other !== column &&
      terms > 2 &&
      !!amount?.point &&
      (equalsSum(amount.point, sum.point) || equalsSum(amount.comma, sum.comma)),
  );
  return isSum || !!formula?.tokens?.some(readsRows);
}

/** Gathers the cells that stand in a table's rows, but in none of its titled columns. */
export class Remarks<Found extends Remark> {
  /** By column. */
  private readonly isData: boolean[] = [];
  private readonly first: (Found | undefined)[] = [];
  private readonly secondRow: (number | undefined)[] = [];
  private readonly byColumn = new Map<number, Found[]>();
  private count = 0;

  constructor({ columns, left, right, headerTop, headerRow }: Table) {
    const titled = new Set(columns.filter(({ title }) => title !== '').map(({ column }) => column));
    for (let column = 0; column <= right; column++)
      this.isData[column] = column >= left && (titled.has(column) || headerRow < headerTop);
  }

  /** The columns that have any cell below the header. */
  get filled(): number[] {
    return this.first.flatMap((cell) => cell?.column ?? []);
  }

  /** For each filled cell below the header. If it is true, `add` the cell. */
  wants(row: number, column: number): boolean {
    if (!this.first[column]) return true;
    this.secondRow[column] ??= row;
    return !this.isData[column];
  }

  add(cell: Found): void {
    const { column } = cell;
    this.first[column] ??= cell;
    if (this.isData[column]) return;
    const found = this.byColumn.get(column) ?? [];
    this.byColumn.set(column, found);
    if (found.push(cell) <= MOST_IN_A_COLUMN && ++this.count <= MOST_IN_ALL) return;
    this.isData[column] = true;
    this.byColumn.delete(column);
    this.count -= found.length;
  }

  /** A column that nearly every row fills is data too, unless it is part of something beside the table. */
  finish(table: TableMap): { cells: Found[]; holdsData: (column: number) => boolean } {
    const { roleOf, rows, body, blocks } = table;
    const others = blocks.filter(({ isBeside, kind }) => isBeside && kind !== 'columns').map(({ area }) => area);
    const isOther = (column: number): boolean => others.some(({ left, right }) => left <= column && column <= right);
    const sparse = new Map<number, Found[]>();
    for (const [column, first] of this.first.entries()) {
      const isLone = rows > 3 && (this.secondRow[column] ?? Infinity) > body.bottom;
      const all = this.byColumn.get(column) ?? (first && isLone && isOfWholeTable(first, table) ? [first] : undefined);
      const cells = all?.filter(({ row }) => roleOf(row) === 'data');
      if (cells && cells.length < Math.max(3, 0.9 * rows)) sparse.set(column, cells);
    }
    return {
      cells: [...sparse].flatMap(([column, cells]) => (isOther(column) ? [] : cells)),
      holdsData: (column) =>
        (this.first[column]?.row ?? Infinity) <= body.bottom && !sparse.has(column) && !isOther(column),
    };
  }
}
