import { type Area, columnLetters, encloses, type RowScanner, rowScannerFor, type RowView } from '#workbook';
import type { CalculatedSheet } from '../../calc/calculation.js';
import { cellKey } from '../../privacy/outer-cells.js';
import type { PartSheet } from './part-sheet.js';

const NONE: readonly number[] = [];

interface OpenMerge {
  area: Area;
  /** Its top cell from after the row's number on, without a formula. One character a byte. */
  rest: string;
  hadFormula: boolean;
  served: Set<PartSheet>;
}

/** Only a merge's top cell has its value. A part that gets some of the rows, but not that one, needs a copy. */
export class MergedCells {
  /** After `rowFor`: the columns that it filled in. */
  filled = NONE;
  /** The last to come first. */
  private readonly waiting: Area[];
  private open: OpenMerge[] = [];
  private readonly mended: RowScanner;

  constructor(
    private readonly sheet: CalculatedSheet,
    partOf: (row: number) => number,
  ) {
    const { frame, table, layout } = sheet;
    const sides = [...frame.cleared, ...frame.pinned];
    const isShared = ({ top, bottom }: Area): boolean => {
      const owner = partOf(top);
      for (let row = top + 1; row <= Math.min(bottom, table?.body.bottom ?? 0); row++) {
        if (owner < 0 || (partOf(row) >= 0 && partOf(row) !== owner)) return true;
      }
      return false;
    };
    this.waiting = layout.merges
      .filter((area) => area.top >= frame.dealt.first && isShared(area) && !sides.some((side) => encloses(side, area)))
      .sort((one, other) => other.top - one.top);
    this.mended = rowScannerFor(sheet.sheet.entry.path);
  }

  /** Takes every row in order, before it is dealt. */
  pass(view: RowView): void {
    const { waiting } = this;
    const { row } = view;
    if (this.open.length > 0) this.open = this.open.filter(({ area }) => area.bottom >= row);
    while (waiting.length > 0 && waiting[waiting.length - 1].top <= row) {
      const [area] = waiting.splice(-1);
      const at = area.top === row ? view.find(area.left) : -1;
      if (at < 0) continue;
      const { bytes, refEnd, formulaStart, formulaEnd, cellEnd } = view.scanned();
      const rest =
        bytes.toString('latin1', refEnd[at], formulaStart[at]) + bytes.toString('latin1', formulaEnd[at], cellEnd[at]);
      this.open.push({ area, rest, hadFormula: formulaEnd[at] > formulaStart[at], served: new Set() });
    }
  }

  /** The scanner's row as the part must get it: with the value of each merge of which it is the part's first row. */
  rowFor(part: PartSheet, view: RowView): RowView {
    this.filled = NONE;
    let row = view;
    for (const merge of this.open) {
      if (merge.served.has(part)) continue;
      merge.served.add(part);
      const { top, left } = merge.area;
      if (top === view.row || !part.admits(part.items?.cells.get(cellKey(top, left)))) continue;
      if (merge.hadFormula) this.sheet.warnAt('formulas_frozen', top, left);
      row = this.withCell(row.scanned(), left, merge.rest);
      this.filled = [...this.filled, left];
    }
    return row;
  }

  private withCell(scanner: RowScanner, column: number, rest: string): RowScanner {
    const { bytes, row, cellCount, rowStart, rowTagEnd, rowEnd } = scanner;
    const xmlOf = (start: number, end: number): string => bytes.toString('latin1', start, end);
    let next = 0;
    while (next < cellCount && scanner.column[next] < column) next++;
    const before =
      next > 0 ? xmlOf(rowStart, scanner.cellEnd[next - 1]) : xmlOf(rowStart, rowTagEnd).replace(/\/>$/, '>');
    if (next < cellCount && scanner.column[next] === column) next++;
    const after = next < cellCount ? xmlOf(scanner.cellStart[next], rowEnd) : '</row>';

    this.mended.row = 0;
    this.mended.load(Buffer.from(`${before}<c r="${columnLetters(column)}${row}${rest}${after}`, 'latin1'));
    this.mended.next();
    return this.mended;
  }
}
