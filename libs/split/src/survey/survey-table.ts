import { type JobContext, type SplitOptions, text } from '#contract';
import { type Column, formatCellRef, type RowScanner, shownText, type Table, type Workbook } from '#workbook';
import type { SheetLayout } from '../package/index.js';
import { KEYS_PER_PART, tooManyParts } from '../plan/plan.js';
import type { SheetFormulas } from '../formulas/sheet-formulas.js';
import { Body } from './body.js';
import { KeyColumn } from './key-column.js';
import { KeyReader } from './key-reader.js';
import { RowLog, type Span } from './row-log.js';
import { ScannedFacts } from './scanned-facts.js';
import type { SheetRuns } from './sheet-runs.js';
import { SummedRows } from './summed-rows.js';

const ENDS_REMEMBERED = 200;

/** What the survey learned of a sheet's table. */
export interface SurveyedTable {
  header: Span;
  left: number;
  right: number;
  body: Body;
  /** By column, over the data rows. */
  sums: Float64Array;
  /** The columns in which the first data rows have numbers or dates. */
  numberColumns: Set<number>;
  /** The columns outside `left` to `right` that hold anything from the header down, and in which rows. */
  sideColumns: Map<number, Span>;
}

/** The first pass over a table: it notes each row's keys and shape, and then tells where the table ends. */
export class TableSurvey {
  private readonly left: number;
  private readonly right: number;
  private readonly titles: string[];
  private readonly readers: KeyReader[];
  private readonly log: RowLog;
  private readonly facts: ScannedFacts;
  private readonly summedRows: SummedRows;
  /** The sums before each of the last rows at which the table may have ended. */
  private readonly sumsBefore: { row: number; sums: Float64Array }[] = [];

  constructor(
    private readonly table: Table,
    keyColumns: readonly Column[],
    workbook: Workbook,
    formulas: SheetFormulas,
    private readonly options: SplitOptions,
    private readonly context: JobContext,
  ) {
    [this.left, this.right] = columnsAround(table, keyColumns);
    const header = table.sample.find(({ number }) => number === table.headerRow)?.cells ?? [];
    this.titles = header.slice(this.left - 1, this.right).flatMap((cell) => shownText(cell).trim() || []);
    const keys = keyColumns.map(({ column, title }) => new KeyColumn(column, title));
    this.readers = keys.map((key) => new KeyReader(key, workbook));
    this.log = new RowLog(keys, this.titles);
    this.facts = new ScannedFacts(workbook, this.left, this.right);
    this.summedRows = new SummedRows(formulas, table.firstRow);
  }

  scanRun(scanner: RowScanner): void {
    const { headerTop, firstRow, lastRow = Infinity } = this.table;
    while (scanner.next()) {
      const { row } = scanner;
      const summed = scanner.formulaCount > 0 ? this.summedRows.spanIn(scanner) : undefined;
      if (row >= firstRow && row <= lastRow) this.addRow(scanner, summed);
      else if (row >= headerTop) this.facts.read(scanner, true);
    }
    const limit = this.context.limits.parts;
    if (this.log.keys.some((key) => key.texts.length > KEYS_PER_PART * limit + 1000))
      throw tooManyParts(limit, this.options);
  }

  async finish(layout: SheetLayout, runs: SheetRuns): Promise<SurveyedTable> {
    const { log, left, right, table } = this;
    for (const reader of this.readers) {
      await reader.spread(layout.merges, table.firstRow, log, runs);
      if (reader.uncalculatedRow === 0) continue;
      const cell = `${table.sheet.name}!${formatCellRef(reader.uncalculatedRow, reader.key.column)}`;
      this.context.warn(text('formulas_without_values', { cell }));
    }
    for (const merge of layout.merges) {
      if (merge.right - merge.left >= Math.max(1, (right - left) / 2) && log.filled.at(merge.top) === 1)
        log.notes.add(merge.top);
    }
    const body = new Body(log, { first: table.firstRow, last: table.lastRow, declaredLast: this.declaredEnd(layout) });
    const { sums } = this.sumsBefore.find(({ row }) => row > body.last) ?? this.facts;
    const numberColumns = new Set(
      table.sample
        .filter(({ number }) => body.first <= number && number <= body.last)
        .flatMap(({ cells }) => cells.flatMap((cell, at) => (typeof cell?.value === 'number' ? at + 1 : []))),
    );
    const { sideColumns } = this.facts;
    return {
      header: { top: table.headerTop, bottom: table.headerRow },
      left,
      right,
      body,
      sums,
      numberColumns,
      sideColumns,
    };
  }

  private addRow(scanner: RowScanner, summed: Span | undefined): void {
    const { facts, log } = this;
    const { row } = scanner;
    if (scanner.filledCount + scanner.formulaCount === 0) return;
    for (const reader of this.readers) reader.read(scanner);
    const isUsual = log.hasCommonKey(row);
    facts.read(scanner, !isUsual);
    if (facts.filled === 0 && facts.outside === 0) return;

    facts.summed = summed;
    if (!summed && !isUsual && facts.texts <= 1 && facts.filled < this.titles.length && facts.repeatsSum()) {
      facts.summed = { top: this.table.firstRow, bottom: row - 1 };
    }
    if (
      scanner.formulaCount > 0 &&
      this.summedRows.isFilledDown &&
      log.totalClues.get(row - 1)?.subject === undefined
    ) {
      log.totalClues.delete(row - 1);
    }
    log.add(facts);
    const isTotal = (!isUsual || !!summed) && log.totalClues.has(row);
    if (isTotal || log.filled.at(row - 1) === 0 || (!isUsual && log.notes.has(row))) {
      if (this.sumsBefore.push({ row, sums: facts.sums.slice(0, this.right + 1) }) > ENDS_REMEMBERED)
        this.sumsBefore.shift();
    }
    if (!isTotal) facts.addToSums();
  }

  /** An Excel table says where it ends, unless more rows of data were typed right below it. */
  private declaredEnd({ tables }: SheetLayout): number | undefined {
    const declared = tables.find(
      ({ area, headerRows }) =>
        area.top + headerRows === this.table.headerRow + 1 && area.left <= this.left && this.left <= area.right,
    );
    if (!declared) return undefined;
    const { area, totalsRows } = declared;
    return totalsRows > 0 || 2 * this.log.filled.at(area.bottom + 1) <= this.titles.length
      ? area.bottom - totalsRows
      : undefined;
  }
}

/** The table's columns: the unbroken run around the keys. */
function columnsAround(table: Table, keyColumns: readonly Column[]): [number, number] {
  const keys = keyColumns.map(({ column }) => column);
  if (keys.every((column) => table.left <= column && column <= table.right)) return [table.left, table.right];
  const used = new Set(table.columns.map(({ column }) => column));
  let [left, right] = [Math.min(...keys), Math.max(...keys)];
  while (used.has(left - 1)) left--;
  while (used.has(right + 1)) right++;
  return [left, right];
}
