import type { PreviewCell } from '#contract';
import type { Cell, Row } from '../cells/cell.js';
import type { Area } from '../formula/references.js';

export interface RowBatch {
  /** In order. Rows without any value are left out, so their numbers may jump. */
  rows: Row[];
  /** For progress: how far the pass has come. */
  bytesRead: number;
  bytesTotal: number;
}

/** What a sheet's author set up that says where its table is and how it looks. */
export interface SheetLook {
  /** In characters, by column. */
  widthOf: (column: number) => number | undefined;
  hides: (column: number) => boolean;
  lookOf: (cell: Cell) => Omit<PreviewCell, 'text'>;
  /** The ranges of its Excel tables and its filter, each from its header row down. */
  declaredTables: (Area & { totalsRow?: number })[];
  /** Where its pivot tables show their figures. */
  pivots: Area[];
}

/** A sheet of any format, read as typed cells in bounded memory. */
export interface Sheet {
  readonly name: string;
  readonly visible: boolean;
  /** A new pass from the top on each call. The event loop gets a turn between batches. */
  rows: () => AsyncIterable<RowBatch>;
  /** A workbook lists them after its rows, so the first call costs a quick pass. Only the top left cell has the value. */
  merges: () => Promise<Area[]>;
  layout: () => Promise<SheetLook>;
}
