import type { Row } from '../cells/cell.js';
import type { Sheet } from '../input/sheet.js';

export interface Column {
  column: number;
  letter: string;
  /** The lowest text above it in the header, on one line. Empty for a column that has data but no title. */
  title: string;
  /** The title of its group, in a header of several rows. */
  parent?: string;
  /** Names this column and no other: its title, or else `$C`. */
  value: string;
}

/** Where a sheet's table begins. Where it ends is known only once all its rows have been read. */
export interface Table<Source extends Sheet = Sheet> {
  sheet: Source;
  /** The header's first and last rows. Above them are titles. */
  headerTop: number;
  headerRow: number;
  firstRow: number;
  /** Only if an option gave it. */
  lastRow?: number;
  /** Every column with a title or with data, also past an empty column. */
  columns: Column[];
  /** The widest run of them with no empty column between. */
  left: number;
  right: number;
  /** The sheet's first rows that have a value, from its very top. */
  sample: Row[];
}

/** A caller that knows what titles to expect can tell the header better than its looks can. */
export type TitleTest = (title: string) => boolean;
