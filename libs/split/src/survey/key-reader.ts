import type { TableMap } from '#table';
import { type Area, CellType, type RowView, shownText, type Workbook } from '#workbook';
import { isUncalculated } from '../source/source-row.js';
import { BLANK_KEY, type KeyColumn } from './key-column.js';
import type { SheetRuns } from './sheet-runs.js';

const MOST_NUMBERS_REMEMBERED = 100_000;

/** Fills a key column from a workbook's cells, formatting each distinct string or number only once. */
export class KeyReader {
  /** The first row whose key is a formula without a stored result. */
  uncalculatedRow = 0;
  /** By shared string: its id plus 1. */
  private readonly byString: Int32Array;
  private readonly byNumber = new Map<number, { style: number; id: number }>();

  constructor(
    readonly key: KeyColumn,
    private readonly workbook: Workbook,
  ) {
    this.byString = new Int32Array(workbook.strings.count);
  }

  read(view: RowView, column: number): void {
    this.key.ids.set(view.row, this.idAt(view, view.find(column)));
  }

  /** Gives a merged cell's value to every row that it covers. Merges are listed after the rows, so this comes last. */
  async spread(merges: readonly Area[], { firstRow, roleOf }: TableMap, runs: SheetRuns): Promise<void> {
    const { ids, source } = this.key;
    const covering = merges.filter(
      ({ top, left, right }) => top >= firstRow && left <= source.column && source.column <= right,
    );
    // A merge that begins further left has its value there.
    const fromLeft = new Map(
      covering
        .filter(({ top, left }) => left < source.column && roleOf(top) === 'data')
        .map(({ top, left }) => [top, left]),
    );
    if (fromLeft.size > 0) {
      const tops = [...fromLeft.keys()].sort((one, other) => one - other);
      await runs.passOver([{ top: tops[0], bottom: tops[tops.length - 1] }], (view) => {
        while (view.next()) {
          const left = fromLeft.get(view.row);
          if (left) this.read(view, left);
        }
      });
    }
    for (const { top, bottom } of covering) {
      for (let row = top + 1; row <= Math.min(bottom, runs.lastRow); row++) ids.set(row, ids.at(top));
    }
  }

  private idAt(view: RowView, cell: number): number {
    if (cell < 0) return BLANK_KEY;
    const type = view.type[cell];
    if (type === CellType.SharedString) {
      return (this.byString[view.stringIndex[cell]] ||= this.formattedId(view, cell) + 1) - 1;
    }
    if (isUncalculated(view, cell)) this.uncalculatedRow ||= view.row;
    if (type !== CellType.Number) return this.formattedId(view, cell);

    const [number, style] = [view.number(cell), view.style[cell]];
    const known = this.byNumber.get(number);
    if (known?.style === style) return known.id;
    const id = this.formattedId(view, cell);
    if (this.byNumber.size < MOST_NUMBERS_REMEMBERED && !Number.isNaN(number)) this.byNumber.set(number, { style, id });
    return id;
  }

  private formattedId(view: RowView, cell: number): number {
    return this.key.idOf(shownText(this.workbook.cellAt(view, cell)));
  }
}
