import { type JobContext, type SplitOptions, text } from '#contract';
import { type Area, formatCellRef, type RowScanner, type Workbook, type XlsxSheet } from '#workbook';
import { ColumnValues } from '../calc/column-values.js';
import { Frame } from '../plan/frame.js';
import { SheetFormulas } from '../source/formulas/sheet-formulas.js';
import { readLayout, type SheetLayout } from '../source/layout.js';
import type { SourceCell } from '../source/source-row.js';
import { CellLog } from './cell-log.js';
import type { KeyedTable } from './keyed-table.js';
import { readRows } from './read-rows.js';
import { SheetRuns } from './sheet-runs.js';
import { SheetSurvey } from './survey-sheet.js';
import type { Survey } from './survey.js';

type CellWarning =
  'formulas_frozen' | 'formulas_without_values' | 'figures_emptied' | 'figures_summed' | 'figures_pending';

export type SplitSheet = SourceSheet & { table: Survey; log: CellLog };

/** A sheet that travels into the parts, split or whole. The survey fills it in. */
export class SourceSheet {
  readonly name: string;
  /** Its name as formulas compare it. */
  readonly id: string;
  readonly runs: SheetRuns;
  readonly formulas = new SheetFormulas();
  readonly values = new ColumnValues();
  layout!: SheetLayout;
  /** Undefined for a sheet that is kept whole. */
  table?: Survey;
  frame = new Frame();
  /** The cells in its data rows that are in none of the table's columns. */
  remarks: readonly SourceCell[] = [];
  holdsData: (column: number) => boolean = () => false;
  /** Those that were kept. */
  surroundings: Area[] = [];
  /** It is kept whole and is the same in every part, so it is written only once. */
  isCommon = false;
  private readonly warned = new Set<string>();

  constructor(
    readonly workbook: Workbook,
    readonly sheet: XlsxSheet,
    private readonly context: JobContext,
  ) {
    this.name = sheet.name;
    this.id = sheet.name.toLowerCase();
    this.runs = new SheetRuns(workbook, sheet.entry, context.signal);
  }

  async surveyTable(keyed: KeyedTable, options: SplitOptions, onProgress: () => void): Promise<SplitSheet> {
    const log = new CellLog(keyed.table, this.workbook, this.formulas);
    const survey = new SheetSurvey(keyed, log, options, this.context);
    await this.firstPass((scanner) => survey.scanRun(scanner), onProgress);
    const table = await survey.finish(this.layout.merges, this.runs);
    const { cells: remarks, holdsData } = log.remarks.finish(table);
    return Object.assign(this, { table, log, remarks, holdsData });
  }

  /** A whole sheet differs from part to part only if its formulas may read other sheets. Then all of it is a frame. */
  async surveyWhole(onProgress: () => void): Promise<void> {
    let outward = 0;
    await this.firstPass((scanner) => {
      while (scanner.next()) {
        for (let cell = 0; scanner.formulaCount > 0 && cell < scanner.cellCount; cell++) {
          if (scanner.formulaEnd[cell] === scanner.formulaStart[cell]) continue;
          if (this.formulas.shapeAt(scanner, cell)?.namesOthers) outward++;
        }
      }
    }, onProgress);
    const read = outward > 0 ? await readRows(this, { top: 1, bottom: this.runs.lastRow }) : undefined;
    if (read && !read.overflow) this.frame = new Frame(read.rows);
    else this.isCommon = true;
  }

  warnAt(code: CellWarning, row: number, column: number): void {
    if (this.warned.has(code)) return;
    this.warned.add(code);
    this.context.warn(text(code, { cell: `${this.name}!${formatCellRef(row, column)}` }));
  }

  private async firstPass(visit: (scanner: RowScanner) => void, onProgress: () => void): Promise<void> {
    await this.runs.firstPass((scanner) => {
      visit(scanner);
      onProgress();
    });
    this.layout = await readLayout(this.workbook, this.name, this.runs.stream);
  }
}
