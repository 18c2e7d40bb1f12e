import { type Area, CellType, type RowScanner, shownText, type Workbook } from '#workbook';
import { BLANK_KEY, type KeyColumn } from './key-column.js';
import type { RowLog } from './row-log.js';
import { isUncalculated } from './scanned-facts.js';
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

  read(scanner: RowScanner): void {
    this.key.put(scanner.row, this.idAt(scanner, scanner.find(this.key.column)));
  }

  /** Gives a merged cell's value to every row that it covers. Merges are listed after the rows, so this comes last. */
  async spread(merges: readonly Area[], first: number, log: RowLog, runs: SheetRuns): Promise<void> {
    const { key } = this;
    const covering = merges.filter(({ top, left, right }) => top >= first && left <= key.column && key.column <= right);
    // A merge that begins further left has its value there. Alone in its row, it is a heading or a note.
    const fromLeft = new Map(
      covering
        .filter(({ top, left }) => left < key.column && log.filled.at(top) > 1)
        .map(({ top, left }) => [top, left]),
    );
    if (fromLeft.size > 0) {
      const tops = [...fromLeft.keys()].sort((one, other) => one - other);
      await runs.passOver([{ top: tops[0], bottom: tops[tops.length - 1] }], (scanner) => {
        while (scanner.next()) {
          const left = fromLeft.get(scanner.row);
          if (left) key.put(scanner.row, this.idAt(scanner, scanner.find(left)));
        }
      });
    }
    for (const { top, bottom } of covering) {
      // A record that is several rows high has them all, though only the first may hold anything.
      const isRecord = log.filled.at(top) > 1 && key.ids.at(top) !== BLANK_KEY && !log.totalClues.has(top);
      for (let row = top + 1; row <= Math.min(bottom, runs.lastRow); row++) {
        key.put(row, key.ids.at(top));
        if (isRecord) log.cover(row);
      }
    }
  }

  private idAt(scanner: RowScanner, cell: number): number {
    if (cell < 0) return BLANK_KEY;
    const type = scanner.type[cell];
    if (type === CellType.SharedString) {
      return (this.byString[scanner.stringIndex[cell]] ||= this.formattedId(scanner, cell) + 1) - 1;
    }
    if (isUncalculated(scanner, cell)) this.uncalculatedRow ||= scanner.row;
    if (type !== CellType.Number) return this.formattedId(scanner, cell);

    const [number, style] = [scanner.number(cell), scanner.style[cell]];
    const known = this.byNumber.get(number);
    if (known?.style === style) return known.id;
    const id = this.formattedId(scanner, cell);
    if (this.byNumber.size < MOST_NUMBERS_REMEMBERED && !Number.isNaN(number)) this.byNumber.set(number, { style, id });
    return id;
  }

  private formattedId(scanner: RowScanner, cell: number): number {
    return this.key.idOf(shownText(this.workbook.cellAt(scanner, cell)));
  }
}
