import type { Calculation } from '../../calc/calculation.js';
import { type Renaming, SheetInPart } from '../../calc/sheet-in-part.js';
import type { Placement } from '../../plan/plan-workbook.js';
import type { Packer } from '../packer.js';
import { type BlockPool, BlockWriter } from './block-writer.js';
import type { PartBook } from './part-book.js';

/** What the writers of all the parts' sheets share. */
export interface SheetWriting {
  calculation: Calculation;
  renaming: Renaming;
  packer: Packer;
  pool: BlockPool;
}

/** One sheet of one part, while its rows are written. */
export class PartSheet extends SheetInPart {
  readonly out: BlockWriter;
  /** The number that the next row dealt to it gets. */
  nextRow: number;

  constructor(
    placement: Placement,
    override readonly book: PartBook,
    { calculation, renaming, packer, pool }: SheetWriting,
  ) {
    super(placement, book, calculation, renaming, packer.clearedFilters(placement));
    this.out = new BlockWriter(pool);
    this.nextRow = this.rows.first;
  }

  /** The number that a source row gets here. Rows must come in order; one that the file does not list is skipped. */
  take(row: number): number {
    if (this.source.isCommon) return row;
    const { first, rows } = this.rows;
    while (rows[this.nextRow - first] < row) this.nextRow++;
    return this.nextRow++;
  }
}
