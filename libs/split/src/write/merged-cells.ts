import { type Area, encloses, type RowScanner } from '#workbook';
import { type SourceCell, sourceCellAt } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import type { PartSheet } from './part-sheet.js';

const NONE: readonly SourceCell[] = [];

interface OpenMerge {
  area: Area;
  cell: SourceCell;
  served: Set<PartSheet>;
}

/** Only a merge's top cell has its value. A part that gets some of the rows, but not that one, needs a copy. */
export class MergedCells {
  /** The last to come first. */
  private readonly waiting: Area[];
  private open: OpenMerge[] = [];

  constructor(
    private readonly sheet: SourceSheet,
    partOf: (row: number) => number,
  ) {
    const { frame, table, layout } = sheet;
    const isShared = ({ top, bottom }: Area): boolean => {
      const owner = partOf(top);
      for (let row = top + 1; row <= Math.min(bottom, table?.body.last ?? 0); row++) {
        if (owner < 0 || (partOf(row) >= 0 && partOf(row) !== owner)) return true;
      }
      return false;
    };
    this.waiting = layout.merges
      .filter((area) => area.top >= frame.dealt.first && isShared(area))
      .filter((area) => ![...frame.cleared, ...frame.pinned].some((side) => encloses(side, area)))
      .sort((one, other) => other.top - one.top);
  }

  /** Takes every row in order, before it is dealt. */
  pass(scanner: RowScanner): void {
    const { waiting, sheet } = this;
    const { row } = scanner;
    if (this.open.length > 0) this.open = this.open.filter(({ area }) => area.bottom >= row);
    while (waiting.length > 0 && waiting[waiting.length - 1].top <= row) {
      const [area] = waiting.splice(-1);
      const at = area.top === row ? scanner.find(area.left) : -1;
      if (at < 0) continue;
      this.open.push({ area, cell: sourceCellAt(scanner, at, sheet.workbook, sheet.formulas), served: new Set() });
    }
  }

  /** The merged cells of which this row is the first that the part gets. */
  owedTo(part: PartSheet, row: number): readonly SourceCell[] {
    if (this.open.length === 0) return NONE;
    const owed = this.open.filter(({ served, area }) => !served.has(part) && area.top < row);
    for (const { served } of this.open) served.add(part);
    return owed.map(({ cell }) => cell);
  }
}
