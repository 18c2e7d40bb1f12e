import { type Area, cellArea, encloses, overlaps } from '#workbook';
import type { NameBook, Read } from '../formulas/reads.js';
import type { SourceCell, SourceRow } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import { countUpTo } from '../row-map.js';
import { type TypedFigure, typedFigureIn } from './typed-figures.js';

/** What becomes of a cell outside the data rows. */
export type Treatment =
  /** The same value in every part. `frozen` loses its formula. */
  | { kind: 'steady' | 'frozen' }
  /** A formula that is worked out over each part's rows. `spilled` is a further cell of such an array formula. */
  | { kind: 'live' | 'spilled' }
  | { kind: 'emptied' }
  | TypedFigure;

const LONGEST_CHAIN = 100;
const WIDEST_TOTAL = 256;

const varies = ({ kind }: Treatment): boolean => kind !== 'steady' && kind !== 'frozen';

/**
 * Knows which cells outside the data rows are figures of the whole table, such as totals. These *vary* from part to
 * part, and so does whatever reads them; the rest is *steady*.
 */
export class Figures {
  private readonly sheets: Map<string, SourceSheet>;
  private readonly treatments = new WeakMap<SourceCell, Treatment>();
  /** By sheet, then by column: the rows of the cells that vary. Column 0 stands for whole rows. */
  private readonly varying = new Map<SourceSheet, Map<number, number[]>>();
  private readonly arrays = new Map<SourceSheet, SourceCell[]>();
  private chain = 0;

  constructor(
    sheets: readonly SourceSheet[],
    readonly names: NameBook,
  ) {
    this.sheets = new Map(sheets.map((sheet) => [sheet.id, sheet]));
    for (const sheet of sheets) {
      const cells = [...sheet.frame.rows.values()].flatMap((row) => row.cells);
      this.arrays.set(
        sheet,
        cells.filter(({ formula }) => formula?.fills),
      );
    }
    for (const sheet of sheets) this.classify(sheet);
  }

  /** Whether any cell of the area may show something else in a part than in the source. */
  changes(sheet: SourceSheet, { top, left, bottom, right }: Area): boolean {
    for (const [column, rows] of this.varying.get(sheet) ?? []) {
      const isInside = column === 0 || (left <= column && column <= right);
      if (isInside && countUpTo(rows, bottom) > countUpTo(rows, top - 1)) return true;
    }
    return false;
  }

  treatmentOf(sheet: SourceSheet, row: SourceRow, cell: SourceCell): Treatment {
    let treatment = this.treatments.get(cell);
    if (!treatment) {
      // A formula that leads back to itself, or along a very long chain, is simply worked out anew.
      if (this.chain > LONGEST_CHAIN && cell.formula) return { kind: 'live' };
      this.treatments.set(cell, { kind: 'live' });
      this.chain++;
      treatment = this.judge(sheet, row, cell);
      this.chain--;
      this.treatments.set(cell, treatment);
    }
    return treatment;
  }

  private classify(sheet: SourceSheet): void {
    const { table } = sheet;
    const subtotals = [...(table?.spans.keys() ?? [])];
    const varying = new Map([[0, subtotals]]);
    for (const row of sheet.frame.rows.values()) {
      for (const cell of row.cells) {
        if (!varies(this.treatmentOf(sheet, row, cell))) continue;
        const rows = varying.get(cell.column) ?? [];
        varying.set(cell.column, rows).get(cell.column)?.push(cell.row);
      }
    }
    this.varying.set(sheet, varying);
    // Subtotal rows are read only as they come, too late to ask for the columns that they need.
    if (table && subtotals.length > 0)
      this.wantValues({
        sheet: sheet.id,
        area: { top: 1, left: table.left, bottom: table.body.bottom, right: table.right },
      });
  }

  private judge(sheet: SourceSheet, row: SourceRow, cell: SourceCell): Treatment {
    const { formula } = cell;
    if (!formula) return this.judgeSpilled(sheet, cell) ?? this.judgeTyped(sheet, row, cell);
    const reads = formula.tokens && this.names.readsOf(formula.tokens, sheet.id, cell.row);
    const { table } = sheet;
    if (!reads || reads.areas.some((read) => !this.sheets.has(read.sheet))) {
      // A title of the table must stay, and a sheet that was asked for whole keeps what it shows.
      return { kind: !table || table.roleOf(cell.row) === 'header' ? 'frozen' : 'emptied' };
    }
    if (formula.fills && this.touchesData(sheet, formula.fills) && sheet.frame.dealt.first > cell.row)
      return { kind: 'frozen' };
    if (reads.areas.length === 0 && !reads.byPosition) return this.judgeTyped(sheet, row, cell);
    if (!reads.byPosition && reads.areas.every((read) => this.isSteady(read))) return { kind: 'steady' };
    for (const read of reads.areas) this.wantValues(read);
    return { kind: 'live' };
  }

  private judgeSpilled(sheet: SourceSheet, cell: SourceCell): Treatment | undefined {
    const here = cellArea(cell.row, cell.column);
    const master = this.arrays.get(sheet)?.find(({ formula }) => formula?.fills && encloses(formula.fills, here));
    const row = master && sheet.frame.rows.get(master.row);
    if (!master || !row) return undefined;
    const treatment = this.treatmentOf(sheet, row, master);
    return { kind: !varies(treatment) ? 'steady' : treatment.kind === 'live' ? 'spilled' : 'emptied' };
  }

  private judgeTyped(sheet: SourceSheet, row: SourceRow, cell: SourceCell): Treatment {
    const figure = typedFigureIn(sheet, row, cell);
    for (const column of figure?.columns ?? []) sheet.values.want(column, sheet.runs.lastRow);
    return figure ?? { kind: 'steady' };
  }

  private touchesData({ frame }: SourceSheet, area: Area): boolean {
    const { first, last } = frame.dealt;
    return first <= last && area.top <= last && first <= area.bottom && !frame.isPinned(area);
  }

  private isSteady({ sheet: id, area }: Read): boolean {
    const sheet = this.sheets.get(id);
    if (!sheet || this.touchesData(sheet, area) || sheet.frame.cleared.some((gone) => overlaps(gone, area)))
      return false;
    for (let at = area.top; at <= Math.min(area.bottom, sheet.runs.lastRow) && !sheet.isCommon; at++) {
      const row = sheet.frame.rows.get(at);
      const isVarying = (cell: SourceCell): boolean =>
        area.left <= cell.column && cell.column <= area.right && !!row && varies(this.treatmentOf(sheet, row, cell));
      if (row?.cells.some(isVarying)) return false;
    }
    return true;
  }

  private wantValues({ sheet: id, area }: Read): void {
    const sheet = this.sheets.get(id);
    if (!sheet || !(sheet.isCommon || this.touchesData(sheet, area))) return;
    const right = Math.min(area.right, area.left + WIDEST_TOTAL);
    for (let column = area.left; column <= right; column++) sheet.values.want(column, sheet.runs.lastRow);
  }
}
