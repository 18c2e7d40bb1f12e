import { type JobContext, type SplitOptions, text } from '#contract';
import { TableReader } from '#table';
import { type Area, formatCellRef, type IndexedRows, type XlsxSheet } from '#workbook';
import type { CellLog } from './cell-log.js';
import { KeyReader } from './key-reader.js';
import type { KeyedTable } from './keyed-table.js';
import type { SheetRuns } from './sheet-runs.js';
import { KeyColumns, rowReadingOf, type Survey } from './survey.js';

/** The first pass over a workbook's table. */
export class SheetSurvey {
  private readonly sheet: XlsxSheet;
  private readonly reader: TableReader<XlsxSheet>;
  private readonly gathering: KeyColumns;
  private keyReaders: KeyReader[];

  constructor(
    private readonly keyed: KeyedTable,
    private readonly log: CellLog,
    options: SplitOptions,
    private readonly context: JobContext,
  ) {
    this.sheet = keyed.table.sheet;
    this.reader = new TableReader(keyed.table, rowReadingOf(options));
    this.gathering = new KeyColumns(keyed, options, context.limits);
    this.keyReaders = this.gathering.all.map((key) => new KeyReader(key, this.sheet.workbook));
  }

  takeRow(rows: IndexedRows): void {
    if (rows.filledCount + rows.formulaCount === 0) return;
    this.log.note(rows);
    this.reader.takeScanned(rows, this.sheet);
    if (rows.row < this.keyed.table.firstRow) return;
    for (const each of this.keyReaders) each.read(rows, this.reader.placeOf(each.key.source.column));
  }

  /** Call it now and then, so that a column of a million values is given up early. */
  checkSize(): void {
    this.gathering.checkSize();
    this.keyReaders = this.keyReaders.filter(({ key }) => this.gathering.all.includes(key));
  }

  async finish(merges: readonly Area[], runs: SheetRuns): Promise<Survey> {
    const { gathering, sheet } = this;
    const map = this.reader.finish(merges, { groupTest: gathering.groupTest });
    for (const each of this.keyReaders) {
      await each.spread(merges, map, runs);
      if (each.uncalculatedRow === 0 || !gathering.gathered.keys.includes(each.key)) continue;
      const cell = `${sheet.name}!${formatCellRef(each.uncalculatedRow, each.key.source.column)}`;
      this.context.warn(text('formulas_without_values', { cell }));
    }
    return { ...map, ...gathering.gathered };
  }
}
