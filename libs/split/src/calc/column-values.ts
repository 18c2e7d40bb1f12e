import { CellType, type RowView, type Workbook } from '#workbook';
import { Unknown, type Value } from '../source/formulas/values.js';
import { isHiddenRow, isUncalculated, valueAt } from '../source/source-row.js';

const Stored = { Blank: 0, Number: 1, SharedString: 2, Other: 3, Uncalculated: 4 } as const;

interface StoredColumn {
  kinds: Uint8Array;
  /** A number, a shared string's index, or a place in `others`. */
  numbers: Float64Array;
}

/** The data cells that totals read, noted while the rows are dealt out. A table without totals notes nothing. */
export class ColumnValues {
  /** Rows after this one are still to come. */
  private noted = 0;
  private readonly columns: (StoredColumn | undefined)[] = [];
  private readonly others: Value[] = [];
  private readonly placeOfOther = new Map<Value, number>();
  private readonly hidden = new Set<number>();

  get isWanted(): boolean {
    return this.columns.length > 0;
  }

  /** Has no effect once the first row has passed. */
  want(column: number, lastRow: number): void {
    if (this.noted > 0) return;
    // Pages that are never written cost no memory.
    this.columns[column] ??= { kinds: new Uint8Array(lastRow + 1), numbers: new Float64Array(lastRow + 1) };
  }

  note(view: RowView, workbook: Workbook): void {
    const { row } = view;
    if (isHiddenRow(view)) this.hidden.add(row);
    for (let cell = 0; cell < view.cellCount; cell++) {
      const column = this.columns[view.column[cell]];
      if (!column) continue;
      const type = view.type[cell];
      if (type === CellType.Number || type === CellType.SharedString) {
        column.kinds[row] = type === CellType.Number ? Stored.Number : Stored.SharedString;
        column.numbers[row] = type === CellType.Number ? view.number(cell) : view.stringIndex[cell];
      } else if (isUncalculated(view, cell)) {
        column.kinds[row] = Stored.Uncalculated;
      } else {
        column.kinds[row] = Stored.Other;
        column.numbers[row] = this.placeOf(valueAt(view, cell, workbook));
      }
    }
  }

  /** Every row up to this one has been noted, or is empty. */
  passed(row: number): void {
    this.noted = Math.max(this.noted, row);
  }

  hasPassed(row: number): boolean {
    return row <= this.noted;
  }

  isHidden(row: number): boolean {
    return this.hidden.has(row);
  }

  valueAt(row: number, column: number, workbook: Workbook): Value {
    const stored = this.columns[column];
    if (!stored || row > this.noted || stored.kinds[row] === Stored.Uncalculated) throw new Unknown();
    const number = stored.numbers[row];
    if (stored.kinds[row] === Stored.Number) return number;
    if (stored.kinds[row] === Stored.SharedString) return workbook.strings.text(number);
    return stored.kinds[row] === Stored.Other ? this.others[number] : null;
  }

  private placeOf(value: Value): number {
    const place = this.placeOfOther.get(value) ?? this.others.push(value) - 1;
    this.placeOfOther.set(value, place);
    return place;
  }
}
