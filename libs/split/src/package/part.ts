import type { CommonItem } from '../privacy/common-item.js';
import type { Verdicts } from '../privacy/gate.js';
import type { RowMap } from '../row-map.js';
import { type PartFile, PartFiles } from './files/part-files.js';
import { FormulaScope } from './formula-scope.js';
import type { SheetLayout } from './layout.js';
import { ListSheets } from './rules/list-sheets.js';
import type { Source } from './source.js';

/** One sheet to write: a source sheet, under a name, with some of its rows. */
export interface OutputSheet {
  layout: SheetLayout;
  name: string;
  rows: RowMap;
}

/** What writing a part's rows came to. */
export interface RowResults {
  /** Some formula has no stored value. */
  recalculate: boolean;
  /** The new value of a cell outside the data rows: null if it has none now, undefined if it is as in the source. */
  changed: (sheetIndex: number, sourceRow: number, column: number) => number | string | null | undefined;
  /** The source's `vm` of the cells' value metadata. A cell's new `vm` is its place in this list, from 1. */
  valueMetadata: readonly number[];
}

export interface PartSheet extends OutputSheet {
  part: Part;
  index: number;
  /** How many sheets before it have the same source, as with `output=sheets`. */
  copy: number;
  file: PartFile;
  formulas: FormulaScope;
}

/** One part while it is packed. */
export class Part {
  readonly files = new PartFiles();
  readonly sheets: PartSheet[] = [];
  readonly formulas = new FormulaScope(this);
  /** What the sheets need of the workbook, gathered as they are rewritten. */
  readonly listSheets = new ListSheets();
  readonly personIds = new Set<string>();
  tableCount = 0;

  private readonly bySource = new Map<string, PartSheet[]>();

  constructor(
    readonly source: Source,
    readonly index: number,
    readonly results: RowResults,
    private readonly verdicts: Verdicts,
  ) {}

  admits(item: CommonItem | undefined): boolean {
    return !item || this.verdicts.admits(item, this.index);
  }

  addSheet(output: OutputSheet, file: PartFile): void {
    const copies = this.copiesOf(output.layout.sheet.name);
    const index = this.sheets.length;
    const formulas = new FormulaScope(this, index);
    const sheet = { ...output, part: this, index, copy: copies.length, file, formulas };
    copies.push(sheet);
    this.bySource.set(output.layout.sheet.name.toLowerCase(), copies);
    this.sheets.push(sheet);
  }

  hasTab(name: string): boolean {
    return this.sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase());
  }

  /** The part's sheets that come from one sheet of the source. */
  copiesOf(sourceName: string): PartSheet[] {
    return this.bySource.get(sourceName.toLowerCase()) ?? [];
  }
}
