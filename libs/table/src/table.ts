import type { Area, Row, Sheet } from '#workbook';
import type { Amount } from './amounts.js';

/** Rows from `top` to `bottom`. */
export interface Span {
  top: number;
  bottom: number;
}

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

/** Where a sheet's table begins. What its rows are is known only once all have been read: see `TableMap`. */
export interface Table<Source extends Sheet = Sheet> {
  readonly sheet: Source;
  /** The header's first and last rows. Above them are titles. Without a header, `headerRow` is `headerTop - 1`. */
  readonly headerTop: number;
  readonly headerRow: number;
  /** A row under the titles that belongs to the header: it numbers the columns, names their days or translates them. */
  readonly numberingRow?: number;
  readonly firstRow: number;
  /** Only if an option gave it. */
  readonly lastRow?: number;
  /** Every column with a title or with data, also past an empty column. */
  readonly columns: readonly Column[];
  /** The table's own columns: a run with no empty column between. */
  readonly left: number;
  readonly right: number;
  /** The sheet's first rows that have a value, from its very top. */
  readonly sample: readonly Row[];
  /** The row of totals that an Excel table declares. */
  readonly totalsRow?: number;
  /** The sheet's Excel tables and pivot tables, this one among them if it is one. */
  readonly declared: readonly Area[];
}

/** A caller that knows what titles to expect can tell the header better than its looks can. */
export type TitleTest = (title: string) => boolean;

export const ROLES = [
  'empty',
  'title',
  'header',
  'data',
  /** Heads a group of data rows, as `Department: Sales` does. */
  'band',
  'subtotal',
  /** What printing repeats on each page: the title, the header, a page number. */
  'furniture',
  'total',
  'note',
  /** Of another table. */
  'other',
  /** It may be a record, or not. */
  'stray',
] as const;
export type Role = (typeof ROLES)[number];

export interface Run extends Span {
  role: Role;
}

/** A filled cell outside the data. */
export interface Spot {
  row: number;
  column: number;
  text: string;
  isFigure: boolean;
}

/** Cells that stand together outside the data. */
export interface Block {
  /**
   * Three are plain: `notes`; labelled `totals` beside the table; and `columns` beside it that go with its rows.
   * The rest are doubts: another `table`; the table `reordered` under a second header; rows that may be `records`;
   * and a row that may be a `total`.
   */
  kind: 'notes' | 'totals' | 'columns' | 'table' | 'reordered' | 'records' | 'total';
  area: Area;
  isBeside: boolean;
  /** Of a large block, only the first ones. */
  spots: readonly Spot[];
}

export interface ColumnFacts {
  /** What most of its records hold. */
  kind: 'word' | 'figure' | 'date' | 'empty';
  /** Over the data rows. The two readings differ only where figures are text. */
  sum: Amount;
  /** How many figures are in the sum. */
  terms: number;
}

/** The one reading of a sheet: what each of its rows is. Every job and the preview go by it. */
export interface TableMap<Source extends Sheet = Sheet> extends Table<Source> {
  /** In order, from row 1 to the last that has a value. */
  readonly runs: () => Iterable<Run>;
  readonly roleOf: (row: number) => Role;
  /** From the first to the last data row, with the bands and subtotals that belong to them. */
  readonly body: Span;
  /** How many data rows there are. */
  readonly rows: number;
  /** For each row that stands for only some of the data, which: a band, a subtotal, a note in the body, a section's title. */
  readonly spans: ReadonlyMap<number, Span>;
  /** By column, from `left` to `right`. */
  readonly facts: ReadonlyMap<number, ColumnFacts>;
  /** The cells of titles, bands, subtotals, totals and notes, by row. */
  readonly around: ReadonlyMap<number, Row>;
  readonly blocks: readonly Block[];
  /** The sheet was too large to read to its end now, so the rows after `body` are not known. */
  readonly isPartial: boolean;
}

export const isDoubt = ({ kind }: Block): boolean => kind !== 'notes' && kind !== 'totals' && kind !== 'columns';
