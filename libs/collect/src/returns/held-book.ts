import {
  definedNames,
  ErrorValue,
  evaluate,
  Grid,
  MOST_CELLS_READ,
  NameBook,
  type Read,
  Unknown,
  type Value,
} from '#split';
import { type Cell, DAYS_FROM_1900_TO_1904, formatArea, type Row, type Token, type Workbook } from '#workbook';
import type { SheetOutline } from '../sheet-outline.js';
import type { HeldSheet } from './held-sheet.js';

/** Each rule of each row may read a whole column, so all of them share one allowance. */
const MOST_CELLS_IN_ALL = 30_000_000;

export interface Place {
  sheet: string;
  row: number;
  column: number;
}

/** The values of a workbook in memory, for its rules and for formulas that were saved without a result. */
export class HeldBook {
  readonly dateShift: number;
  private readonly names: NameBook;
  private readonly sheets: Map<string, { cells: Row['cells'][]; lastRow: number }>;
  private readonly grids = new Map<string, Grid>();
  private cellsRead = 0;

  constructor(workbook: Workbook, sheets: readonly HeldSheet[], layouts: readonly SheetOutline[]) {
    this.dateShift = workbook.date1904 ? DAYS_FROM_1900_TO_1904 : 0;
    this.names = new NameBook(
      definedNames(workbook),
      layouts.flatMap(({ tables }) => tables),
    );
    this.sheets = new Map(
      sheets.map(({ name, rows }) => {
        const cells: Row['cells'][] = [];
        for (const row of rows) cells[row.number] = row.cells;
        return [name.toLowerCase(), { cells, lastRow: rows.at(-1)?.number ?? 0 }];
      }),
    );
  }

  /** From now on the row holds these cells. */
  put(sheet: string, { number, cells }: Row): void {
    const found = this.sheets.get(sheet.toLowerCase());
    if (found) found.cells[number] = cells;
    this.grids.clear();
  }

  /** As a formula sees the cell. */
  valueOf(cell: Cell | undefined): Value {
    if (cell?.type === 'uncalculated') throw new Unknown();
    if (cell?.type === 'error') return new ErrorValue(cell.value);
    return cell?.type === 'date' && cell.value >= 1 ? cell.value - this.dateShift : (cell?.value ?? null);
  }

  /** Undefined if it cannot be worked out. */
  resultOf(tokens: readonly Token[], { sheet, row, column }: Place): Value | undefined {
    const unknown = (): never => {
      throw new Unknown();
    };
    return evaluate(tokens, {
      row,
      column,
      dateShift: this.dateShift,
      read: (token) => this.gridOf(this.names.areaOf(token, sheet, row) ?? unknown()),
      meaningOf: (token) => this.names.meaningOf(token, sheet),
      pivotFigure: unknown,
    });
  }

  /** The cells behind a reference or a name, if it stands for cells that are here. */
  cellsAt(token: Token, { sheet, row }: Place): Cell[] | undefined {
    const read = this.names.areaOf(token, sheet, row);
    const found = read && this.sheets.get(read.sheet);
    if (!read || !found) return undefined;
    const { top, left, bottom, right } = read.area;
    return found.cells.slice(top, bottom + 1).flatMap((cells) => cells.slice(left - 1, right).filter((cell) => !!cell));
  }

  private gridOf({ sheet, area }: Read): Grid {
    const found = this.sheets.get(sheet);
    const { top, left, bottom, right } = area;
    const [width, last] = [right - left + 1, Math.min(bottom, found?.lastRow ?? 0)];
    const key = `${sheet}!${formatArea(area)}`;
    let grid = this.grids.get(key);
    if (grid) return grid;
    const size = Math.max(0, last - top + 1) * width;
    if (!found || size > MOST_CELLS_READ || (this.cellsRead += size) > MOST_CELLS_IN_ALL) throw new Unknown();
    const values: Value[] = [];
    for (let row = top; row <= last; row++)
      for (let column = left; column <= right; column++) values.push(this.valueOf(found.cells[row]?.[column - 1]));
    grid = new Grid(values, width, bottom - top + 1, null, { row: top, column: left });
    if (size > 1) this.grids.set(key, grid);
    return grid;
  }
}
