import type { XmlElement } from '#workbook';
import type { RebuiltPivot } from '../calc/pivots/rebuild.js';
import type { OutputSheet } from '../plan/plan-workbook.js';
import type { CommonItem } from '../privacy/common-item.js';
import type { Verdicts } from '../privacy/gate.js';
import type { ExcelTable } from '../source/excel-tables.js';
import type { SheetLayout } from '../source/layout.js';
import { FormulaScope, type ScopedSheet } from './formula-scope.js';
import { type PackageFile, PartPackage } from './part-package.js';
import { ListSheets } from './rules/list-sheets.js';
import type { SourceBook } from './source-book.js';

/** What writing a part's rows came to. */
export interface RowResults {
  /** Some formula has no stored value. */
  recalculate: boolean;
  /** The new value of a cell outside the data rows: null if it has none now, undefined if it is as in the source. */
  changed: (sheetIndex: number, sourceRow: number, column: number) => number | string | null | undefined;
  /** The source's `vm` of the cells' value metadata. A cell's new `vm` is its place in this list, from 1. */
  valueMetadata: readonly number[];
  pivotsOn: (sheetIndex: number) => readonly RebuiltPivot[];
}

export interface PackedSheet extends ScopedSheet {
  part: Part;
  file: PackageFile;
}

/** The sheet that was chosen to be split is always shown. */
export const isShown = ({ layout, part }: PackedSheet): boolean =>
  layout.sheet.visible || layout === part.source.chosen;

/** One part while it is packed. */
export class Part {
  readonly files = new PartPackage();
  readonly sheets: PackedSheet[] = [];
  readonly formulas: FormulaScope = new FormulaScope(this);
  /** What the sheets need of the workbook, gathered as they are rewritten. */
  readonly listSheets = new ListSheets();
  readonly personIds = new Set<string>();
  tableCount = 0;

  private readonly bySource = new Map<string, PackedSheet[]>();

  constructor(
    readonly source: SourceBook,
    readonly index: number,
    readonly results: RowResults,
    private readonly verdicts: Verdicts,
  ) {}

  admits(item: CommonItem | undefined): boolean {
    return !item || this.verdicts.admits(item, this.index);
  }

  addSheet(output: OutputSheet, file: PackageFile): void {
    const copies = this.copiesOf(output.layout.sheet.name);
    const index = this.sheets.length;
    const formulas = new FormulaScope(this, index);
    const sheet = { ...output, owner: output.part, part: this, index, copy: copies.length, file, formulas };
    copies.push(sheet);
    this.bySource.set(output.layout.sheet.name.toLowerCase(), copies);
    this.sheets.push(sheet);
  }

  /** The sheet that it opens at. A kept or recomputed one may be hidden, as it was in the source. */
  get firstShown(): number {
    return Math.max(0, this.sheets.findIndex(isShown));
  }

  /** A table repeats its header, so it goes where the gate leaves one of its titles out. */
  hasTitles({ area, headerRows, columns }: ExcelTable, sheetIndex: number): boolean {
    return (
      headerRows === 0 || columns.every((_, at) => this.results.changed(sheetIndex, area.top, area.left + at) !== null)
    );
  }

  hasTab(name: string): boolean {
    return this.sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase());
  }

  /** The part's sheets that come from one sheet of the source. */
  copiesOf(sourceName: string): PackedSheet[] {
    return this.bySource.get(sourceName.toLowerCase()) ?? [];
  }
}

/** What one feature of a sheet becomes in one part. */
export type Rewrite = (sheet: PackedSheet) => XmlElement | XmlElement[] | undefined;

/** Does all the work on one of a sheet's elements that does not depend on the part, and gives the rest as a rewrite. */
export type Feature = (found: XmlElement, layout: SheetLayout, source: SourceBook) => Rewrite | Promise<Rewrite>;

/** Adds the files of one feature to a part, under the file that links to them. */
export type Attach = (part: Part, owner: PackageFile) => void;

export type AttachToSheet = (sheet: PackedSheet) => void;
