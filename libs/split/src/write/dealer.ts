import { cellArea, type RowScanner } from '#workbook';
import { isHiddenRow, type SourceCell, type SourceRow, sourceRowAt } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import type { Span } from '../survey/row-log.js';
import { type Placed, rowXml } from './cell-xml.js';
import { DataFormulas } from './data-formulas.js';
import { frozen, resultOf } from './frame-cells.js';
import { pinnedCells } from './frame-rows.js';
import { MergedCells } from './merged-cells.js';
import { type PartSheet, resultKey } from './part-sheet.js';
import { RowCopier } from './row-copier.js';

const METADATA = / [cv]m="/;

/** Who gets which of a sheet's rows. */
export interface Deal {
  source: SourceSheet;
  span: Span;
  /** Undefined for a part that does not have the sheet. */
  parts: readonly (PartSheet | undefined)[];
  /** A data row's part, else -1. */
  partOf: (row: number) => number;
  /** By subtotal row: the parts that have rows of its group. */
  subtotals: ReadonlyMap<number, readonly number[]>;
}

/** The second pass over a sheet: sends each row to its part. */
export class Dealer {
  dataRows = 0;
  private readonly sheet: SourceSheet;
  private readonly formulas: DataFormulas;
  private readonly copier: RowCopier;
  private readonly merges: MergedCells;
  /** Down to this row, something that was dropped or kept stands beside the table. */
  private readonly sidesEnd: number;
  private readonly hasMetadata: boolean;

  constructor(private readonly deal: Deal) {
    const sheet = (this.sheet = deal.source);
    this.formulas = new DataFormulas(sheet);
    this.copier = new RowCopier(sheet, this.formulas);
    this.merges = new MergedCells(sheet, deal.partOf);
    const sides = [...sheet.frame.cleared, ...sheet.frame.pinned].filter(({ top }) => top <= deal.span.bottom);
    this.sidesEnd = sides.reduce((end, { bottom }) => Math.max(end, bottom), 0);
    this.hasMetadata = sheet.workbook.related('sheetMetadata') !== undefined;
  }

  dealRun(scanner: RowScanner): void {
    const { sheet, deal, merges } = this;
    const { values } = sheet;
    while (scanner.next()) {
      const { row } = scanner;
      if (row < deal.span.top || row > deal.span.bottom) continue;
      merges.pass(scanner);
      const index = deal.partOf(row);
      const part = index < 0 ? undefined : deal.parts[index];
      if (part) {
        if (values.isWanted) values.note(scanner, sheet.workbook);
        this.dealDataRow(scanner, part);
      } else if (deal.subtotals.has(row)) {
        values.passed(row - 1);
        const source = sourceRowAt(scanner, sheet.workbook, sheet.formulas);
        const parts = deal.subtotals.get(row)?.flatMap((each) => deal.parts[each] ?? []) ?? [];
        for (const each of parts) this.dealSubtotal(source, each);
      }
      values.passed(row);
    }
  }

  private dealDataRow(scanner: RowScanner, part: PartSheet): void {
    const { sheet } = this;
    const { row } = scanner;
    const newRow = sheet.isCommon ? row : part.nextRow++;
    const owed = this.merges.owedTo(part, row);
    if (!sheet.isCommon) this.dataRows++;
    if (owed.length === 0 && this.isPlain(scanner, part, newRow)) return this.copier.copy(scanner, part, newRow);

    const source = sourceRowAt(scanner, sheet.workbook, sheet.formulas);
    const filled = owed.map(({ column }) => cellArea(row, column));
    const cells = this.ownCells(source, part).map((cell): Placed => {
      const { tokens, fills } = cell.formula ?? {};
      const formula = tokens && this.formulas.rewrite(tokens, fills, row, part, filled);
      const isFrozen = cell.formula && formula === undefined;
      return {
        cell,
        result: isFrozen ? frozen(sheet, cell) : { formula: formula ?? '', value: cell.value, isOriginal: true },
      };
    });
    this.write(source, cells, owed, newRow, part);
  }

  private dealSubtotal(source: SourceRow, part: PartSheet): void {
    const cells = this.ownCells(source, part).map((cell) => ({ cell, result: resultOf(part, source, cell) }));
    // The grand total reads these later, when the row is gone.
    for (const { cell, result } of cells)
      if (result.value !== null) part.results.set(resultKey(cell.row, cell.column), result);
    this.write(source, cells, this.merges.owedTo(part, source.row), part.nextRow++, part);
  }

  private isPlain(scanner: RowScanner, part: PartSheet, newRow: number): boolean {
    if (scanner.cellCount === 0 || newRow <= this.sidesEnd) return false;
    if (part.unfiltered.length > 0 && isHiddenRow(scanner) && part.unhides(scanner.row)) return false;
    return !this.hasMetadata || !METADATA.test(scanner.bytes.toString('latin1', scanner.rowTagEnd, scanner.rowEnd));
  }

  private ownCells({ row, cells }: SourceRow, { rows }: PartSheet): SourceCell[] {
    if (row > this.sidesEnd) return cells;
    const { frame } = this.sheet;
    return cells.filter(({ column }) => rows.cell(row, column) !== undefined && !frame.isPinned(cellArea(row, column)));
  }

  private write(
    source: SourceRow,
    cells: Placed[],
    owed: readonly SourceCell[],
    newRow: number,
    part: PartSheet,
  ): void {
    const copies = owed.map((cell) => ({
      cell,
      result: cell.formula ? frozen(this.sheet, cell) : { formula: '', value: cell.value, isOriginal: true },
    }));
    part.out.write(rowXml(source, [...cells, ...copies, ...pinnedCells(part, newRow)], newRow, part));
  }
}
