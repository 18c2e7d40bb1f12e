import type { Span } from '#table';
import { cellArea, DealList, type IndexedRows, type JobLine, LAST_ROW, type RowView } from '#workbook';
import type { CalculatedSheet } from '../../calc/calculation.js';
import { DataFormulas } from '../../calc/data-formulas.js';
import { frozen, resultOf } from '../../calc/frame-cells.js';
import type { CellResult } from '../../calc/sheet-in-part.js';
import { cellKey } from '../../privacy/outer-cells.js';
import { isHiddenRow, type SourceCell, type SourceRow, sourceRowAt } from '../../source/source-row.js';
import { CellStripper } from './cell-stripper.js';
import { rowXml } from './cell-xml.js';
import { pinnedCells } from './frame-rows.js';
import { MergedCells } from './merged-cells.js';
import type { PartSheet } from './part-sheet.js';
import { RowCopier } from './row-copier.js';

const METADATA = / [cv]m="/;

/** Who gets which of a sheet's rows. */
export interface Deal {
  source: CalculatedSheet;
  span: Span;
  /** Undefined for a part that does not have the sheet. */
  parts: readonly (PartSheet | undefined)[];
  /** A data row's part, else -1. */
  partOf: (row: number) => number;
  /** By subtotal or band: the parts that have rows of its group. */
  subtotals: ReadonlyMap<number, readonly number[]>;
}

/** The second pass over a sheet. It lists in order what each row becomes in its part, and any thread writes that. */
export class Dealer {
  dataRows = 0;
  private readonly sheet: CalculatedSheet;
  private readonly formulas: DataFormulas;
  private readonly list = new DealList();
  private readonly copier: RowCopier;
  private readonly merges: MergedCells;
  /** Only where a data row can lose cells. */
  private readonly stripper?: CellStripper;
  /** Down to this row, something that was dropped or kept stands beside the table. */
  private readonly sidesEnd: number;
  private readonly hasMetadata: boolean;

  constructor(private readonly deal: Deal) {
    const sheet = (this.sheet = deal.source);
    const { cleared, emptied, pinned, dropped } = sheet.frame;
    const withheld = sheet.remarks.filter(({ row, column }) => {
      const part = deal.parts[deal.partOf(row)];
      return !!part && !part.admits(part.items?.cells.get(cellKey(row, column)));
    });
    const keys = new Set(withheld.map(({ row, column }) => cellKey(row, column)));
    const isGone = (row: number, column: number): boolean =>
      dropped.includes(column) || (keys.size > 0 && keys.has(cellKey(row, column)));
    if (dropped.length + keys.size > 0) this.stripper = new CellStripper(sheet.sheet.entry.path, isGone);
    this.formulas = new DataFormulas(sheet, new Set(withheld.map(({ column }) => column)));
    this.copier = new RowCopier(sheet, this.formulas, this.list);
    this.merges = new MergedCells(sheet, deal.partOf);
    const sides = [...cleared, ...pinned].filter((area) => area.top <= deal.span.bottom && !emptied.includes(area));
    this.sidesEnd = sides.reduce((end, { bottom }) => Math.max(end, bottom), 0);
    this.hasMetadata = sheet.workbook.related('sheetMetadata') !== undefined;
  }

  /** Totals beside the table are written before the rows that they read, so those need a pass of their own. */
  async readAhead(): Promise<void> {
    const { frame, values, layout, runs, workbook } = this.sheet;
    if (frame.pinned.length === 0 || !values.isWanted) return;
    // What subtotals and merged cells hold in a part is known only once they are dealt.
    const spansRows = ({ top, bottom }: Span): boolean => top < bottom && bottom >= this.deal.span.top;
    if (this.deal.subtotals.size > 0 || layout.merges.some(spansRows)) return;
    await runs.passOver([this.deal.span], (view) => {
      while (view.next()) if (this.deal.partOf(view.row) >= 0) values.note(this.stripped(view), workbook);
    });
    values.passed(LAST_ROW);
  }

  async dealRun(rows: IndexedRows, line: JobLine): Promise<void> {
    this.list.begin(rows.bytes);
    while (this.fillList(rows)) await this.list.send(line);
    await this.list.send(line);
  }

  /** False once the run has ended. */
  private fillList(rows: IndexedRows): boolean {
    const { sheet, deal, merges, list } = this;
    while (rows.next()) {
      const { row } = rows;
      if (row < deal.span.top || row > deal.span.bottom) continue;
      merges.pass(rows);
      const index = deal.partOf(row);
      const part = index < 0 ? undefined : deal.parts[index];
      if (part) this.dealDataRow(this.stripped(merges.rowFor(part, rows)), part);
      else if (deal.subtotals.has(row)) this.dealSubtotal(rows);
      sheet.values.passed(row);
      if (list.isFull) return true;
    }
    return false;
  }

  private stripped(row: RowView): RowView {
    return this.stripper?.strip(row.scanned()) ?? row;
  }

  private dealDataRow(view: RowView, part: PartSheet): void {
    const { sheet, formulas } = this;
    const { row } = view;
    const newRow = part.take(row);
    if (!sheet.isCommon) this.dataRows++;
    if (sheet.values.isWanted) sheet.values.note(view, sheet.workbook);
    formulas.filledColumns = this.merges.filled;
    if (this.isPlain(view, part, newRow)) return this.copier.copy(view, part, newRow);

    this.write(view, newRow, part, (cell) => {
      const { tokens, fills } = cell.formula ?? {};
      const formula = tokens && formulas.rewrite(tokens, fills, row, part);
      if (cell.formula && formula === undefined) return frozen(sheet, cell);
      return { formula: formula ?? '', value: cell.value, isOriginal: true };
    });
  }

  private dealSubtotal(view: RowView): void {
    const { parts, subtotals } = this.deal;
    this.sheet.values.passed(view.row - 1);
    for (const part of subtotals.get(view.row)?.flatMap((index) => parts[index] ?? []) ?? []) {
      this.write(this.merges.rowFor(part, view), part.take(view.row), part, (cell) => {
        const result = resultOf(part, cell);
        // The grand total reads these later, when the row is gone.
        if (result.value !== null) part.results.set(cellKey(cell.row, cell.column), result);
        return result;
      });
    }
  }

  private isPlain(view: RowView, part: PartSheet, newRow: number): boolean {
    if (view.cellCount === 0 || newRow <= this.sidesEnd) return false;
    if (part.unfiltered.length > 0 && isHiddenRow(view) && part.unhides(view.row)) return false;
    return !this.hasMetadata || !METADATA.test(view.bytes.toString('latin1', view.rowStart, view.rowEnd));
  }

  private ownCells({ row, cells }: SourceRow, { rows }: PartSheet): SourceCell[] {
    const { frame } = this.sheet;
    if (row > this.sidesEnd && frame.dropped.length === 0) return cells;
    return cells.filter(({ column }) => rows.cell(row, column) !== undefined && !frame.isPinned(cellArea(row, column)));
  }

  /** The slow way, by objects. */
  private write(view: RowView, newRow: number, part: PartSheet, resultFor: (cell: SourceCell) => CellResult): void {
    const source = sourceRowAt(view.scanned(), this.sheet.workbook, this.sheet.formulas);
    const cells = this.ownCells(source, part).map((cell) => ({ cell, result: resultFor(cell) }));
    this.list.addWritten(rowXml(source, [...cells, ...pinnedCells(part, newRow)], newRow, part), part.out);
  }
}
