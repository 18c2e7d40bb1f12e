/** What the reader of any format says of a sheet. Rows and columns count from 1. */
import type { Area } from '../../formula/references.js';
import type { CellStyle, Color, FontStyle } from '../../write/cell-style.js';

export type ForeignFormat = 'xls' | 'xlsb' | 'ods' | 'HTML' | 'XML';

/** A piece of a text. Without a font it has the cell's. */
export interface TextRun {
  text: string;
  font?: FontStyle;
}

/** `shared` is what `addText` gave. */
export type ForeignValue = string | number | boolean | { error: string } | { shared: number } | TextRun[];

/** Stands for a formula that an xlsx cannot hold. Its result stays, and is known to be no typed value. */
export const LOST_FORMULA = '';

export interface ForeignCell {
  column: number;
  /** Undefined in a cell that has only a style. */
  value?: ForeignValue;
  /** Quickest when cells share the very same object. */
  style?: CellStyle;
  /** As an xlsx spells it, without the `=`. */
  formula?: string;
  /** The cells that the formula fills, if it is an array formula. */
  array?: Area;
  /** How many such cells stand side by side. */
  repeat?: number;
}

/** What rows and columns have in common. */
export interface LineSetup {
  style?: CellStyle;
  hidden?: boolean;
  /** In an outline. */
  level?: number;
  collapsed?: boolean;
}

export interface ForeignRow extends LineSetup {
  number: number;
  /** From left to right. */
  cells: ForeignCell[];
  /** In points, if it was set by hand. */
  height?: number;
  repeat?: number;
}

export interface ColumnRun extends LineSetup {
  first: number;
  last: number;
  /** In digits of the usual font. */
  width?: number;
}

export const MARGINS = ['left', 'right', 'top', 'bottom', 'header', 'footer'] as const;

/** In the order of a `headerFooter` element. */
export const PAGE_LINES = ['oddHeader', 'oddFooter', 'evenHeader', 'evenFooter', 'firstHeader', 'firstFooter'] as const;

export interface PageSetup {
  /** Excel's number for it: 1 is Letter, and 9 is A4. */
  paper?: number;
  orientation?: 'portrait' | 'landscape';
  /** In percent. */
  scale?: number;
  /** Whether `pagesWide` and `pagesTall` count instead of the scale. For those, 0 is as many as it takes. */
  fits?: boolean;
  pagesWide?: number;
  pagesTall?: number;
  firstNumber?: number;
  acrossFirst?: boolean;
  blackAndWhite?: boolean;
  centeredAcross?: boolean;
  centeredDown?: boolean;
  gridLines?: boolean;
  headings?: boolean;
  /** In inches. */
  margins: Partial<Record<(typeof MARGINS)[number], number>>;
  /** With Excel's codes, such as `&P`. */
  lines: Partial<Record<(typeof PAGE_LINES)[number], string>>;
  ownEvenLines?: boolean;
  ownFirstLines?: boolean;
  /** The rows and columns after which a page ends. */
  rowBreaks: number[];
  columnBreaks: number[];
}

export interface SheetSetup {
  state?: 'hidden' | 'veryHidden';
  /** Those with a style must be known before the first row is added. */
  columns: ColumnRun[];
  /** `baseWidth` is without the padding that `usualWidth` includes. */
  baseWidth?: number;
  usualWidth?: number;
  usualHeight?: number;
  /** Whether rows keep the usual height, where they would else fit their text. */
  isHeightFixed?: boolean;
  /** How many rows and columns stay in view, counted from the cell at which the window starts. */
  frozen?: { rows: number; columns: number; top?: number; left?: number };
  hidesGrid?: boolean;
  hidesHeadings?: boolean;
  hidesZeros?: boolean;
  rightToLeft?: boolean;
  zoom?: number;
  tabColor?: Color;
  summaryAbove?: boolean;
  summaryLeft?: boolean;
  /** The range of the filter's buttons. */
  filter?: Area;
  page: PageSetup;
}

export const plainSetup = (): SheetSetup => ({
  columns: [],
  page: { margins: {}, lines: {}, rowBreaks: [], columnBreaks: [] },
});

export const BUILT_IN_NAMES = {
  printArea: '_xlnm.Print_Area',
  printTitles: '_xlnm.Print_Titles',
  filter: '_xlnm._FilterDatabase',
};
