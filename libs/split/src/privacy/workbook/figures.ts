import { type Area, cellArea, encloses, overlaps, type Token } from '#workbook';
import { type FramedSheet, isKept } from '../../plan/frame.js';
import { argumentsAt } from '../../source/formulas/lookups.js';
import type { NameBook, Read } from '../../source/formulas/reads.js';
import { pivotAreasOf } from '../../source/pivots/pivot-tables.js';
import { countUpTo } from '../../source/row-map.js';
import type { SourceCell } from '../../source/source-row.js';
import { headsData } from '../tables.js';

/** What the formula of a cell outside the data rows comes to in a part that the gate lets have it. */
export interface Treatment {
  /**
   * `steady` has the same value in every part, and `frozen` loses its formula for that. `live` is worked out over each
   * part's rows, and `spilled` is a further cell of such an array formula. What an `unknown` one reads cannot be told.
   * An `emptied` one reads a dropped column, or a pivot table that is left out.
   */
  kind: 'steady' | 'frozen' | 'live' | 'spilled' | 'unknown' | 'emptied';
}

const LONGEST_CHAIN = 100;
const WIDEST_TOTAL = 256;

const isCall = (token: Token, name: string): boolean => token.kind === 'function' && token.name === name;

/** The rows move in a part, and an address in a text does not follow them. One of whole columns need not. */
function readsWholeColumns(tokens: readonly Token[], call: number): boolean {
  const address = argumentsAt(tokens, call)[0].at(-1);
  return address?.kind === 'string' && /(?:(?:^|!)\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\])$/i.test(address.value);
}

export const isInPivot = ({ summary }: FramedSheet, area: Area): boolean =>
  !!summary && pivotAreasOf(summary.pivots).some((each) => overlaps(each, area));

/**
 * Knows which cells outside the data rows are figures of the whole table, such as totals. These *vary* from part to
 * part, and so does whatever reads them; the rest is *steady*.
 */
export class Figures {
  private readonly sheets: Map<string, FramedSheet>;
  private readonly treatments = new WeakMap<SourceCell, Treatment>();
  /** By sheet, then by column: the rows of the cells that vary. Column 0 stands for whole rows. */
  private readonly varying = new Map<FramedSheet, Map<number, number[]>>();
  private readonly arrays = new Map<FramedSheet, SourceCell[]>();
  private chain = 0;

  /**
   * `isChanged` tells the cells that the gate rewords, or leaves out of some part. `onRead` hears of each column whose
   * data a formula needs.
   */
  constructor(
    sheets: readonly FramedSheet[],
    readonly names: NameBook,
    private readonly isChanged: (sheet: FramedSheet, cell: SourceCell) => boolean,
    private readonly onRead: (sheet: FramedSheet, column: number) => void,
  ) {
    this.sheets = new Map(sheets.map((sheet) => [sheet.id, sheet]));
    for (const sheet of sheets) {
      this.arrays.set(
        sheet,
        sheet.frame.cells.filter(({ formula }) => formula?.fills),
      );
    }
    for (const sheet of sheets) this.classify(sheet);
  }

  /** Whether any cell of the area may show something else in a part than in the source. */
  changes(sheet: FramedSheet, area: Area): boolean {
    const { top, left, bottom, right } = area;
    if (isInPivot(sheet, area)) return true;
    for (const [column, rows] of this.varying.get(sheet) ?? []) {
      const isInside = column === 0 || (left <= column && column <= right);
      if (isInside && countUpTo(rows, bottom) > countUpTo(rows, top - 1)) return true;
    }
    return false;
  }

  treatmentOf(sheet: FramedSheet, cell: SourceCell): Treatment {
    let treatment = this.treatments.get(cell);
    if (!treatment) {
      // A formula that leads back to itself, or along a very long chain, is simply worked out anew.
      if (this.chain > LONGEST_CHAIN && cell.formula) return { kind: 'live' };
      this.treatments.set(cell, { kind: 'live' });
      this.chain++;
      treatment = { kind: this.judge(sheet, cell) };
      this.chain--;
      this.treatments.set(cell, treatment);
    }
    return treatment;
  }

  touchesData({ frame }: FramedSheet, area: Area): boolean {
    const { first, last } = frame.dealt;
    return first <= last && area.top <= last && first <= area.bottom && !frame.isPinned(area);
  }

  private varies(sheet: FramedSheet, cell: SourceCell): boolean {
    const { kind } = this.treatmentOf(sheet, cell);
    return (kind !== 'steady' && kind !== 'frozen') || this.isChanged(sheet, cell);
  }

  private classify(sheet: FramedSheet): void {
    const { table, frame, remarks } = sheet;
    const subtotals = [...(table?.spans.keys() ?? [])];
    const varying = new Map([[0, subtotals]]);
    const framed = frame.cells.filter((cell) => this.varies(sheet, cell));
    const all = framed.concat(remarks.filter((cell) => this.isChanged(sheet, cell)));
    for (const { row, column } of all.sort((one, other) => one.row - other.row)) {
      const rows = varying.get(column) ?? [];
      varying.set(column, rows);
      rows.push(row);
    }
    this.varying.set(sheet, varying);
    // Subtotal rows are read only as they come, too late to ask for the columns that they need.
    if (table && subtotals.length > 0)
      this.wantValues({
        sheet: sheet.id,
        area: { top: 1, left: table.left, bottom: table.body.bottom, right: table.right },
      });
  }

  private judge(sheet: FramedSheet, cell: SourceCell): Treatment['kind'] {
    const { formula } = cell;
    if (!formula) return this.judgeSpilled(sheet, cell);
    const { table, summary, holdsData } = sheet;
    // On a summary INDIRECT may stay. It has no value until the part is opened, and can then read nothing but the part.
    const tokens = summary
      ? formula.tokens?.filter((token, at, all) => !(isCall(token, 'INDIRECT') && readsWholeColumns(all, at)))
      : formula.tokens;
    const reads = tokens && this.names.readsOf(tokens, sheet.id, cell.row);
    if (reads && tokens.length !== formula.tokens?.length) reads.byPosition = true;
    if (!reads && isKept(sheet) && tokens?.some((token) => isCall(token, 'GETPIVOTDATA'))) return 'emptied';
    // A title of the table must stay, and a sheet that was asked for whole keeps what it shows.
    const mustStay =
      isKept(sheet) ||
      (!!table && table.roleOf(cell.row) === 'header' && headsData(cell.column, { survey: table, holdsData }));
    const unknown = mustStay ? 'frozen' : 'unknown';
    if (!reads || reads.areas.some((read) => !this.sheets.has(read.sheet))) return unknown;
    if (reads.areas.some((read) => this.isDropped(read))) return table && mustStay ? 'frozen' : 'emptied';
    if (formula.fills && this.touchesData(sheet, formula.fills) && sheet.frame.dealt.first > cell.row) return unknown;
    if (!reads.byPosition && reads.areas.every((read) => this.isSteady(read)))
      return formula.borrows ? 'frozen' : 'steady';
    if (formula.borrows === 'figures') return unknown;
    for (const read of reads.areas) this.wantValues(read);
    return 'live';
  }

  private judgeSpilled(sheet: FramedSheet, cell: SourceCell): Treatment['kind'] {
    const here = cellArea(cell.row, cell.column);
    const master = this.arrays.get(sheet)?.find(({ formula }) => formula?.fills && encloses(formula.fills, here));
    const kind = master ? this.treatmentOf(sheet, master).kind : 'steady';
    return kind === 'live' ? 'spilled' : kind === 'frozen' ? 'steady' : kind;
  }

  private isDropped({ sheet, area }: Read): boolean {
    return !!this.sheets.get(sheet)?.frame.emptied.some((gone) => overlaps(gone, area));
  }

  private isSteady({ sheet: id, area }: Read): boolean {
    const sheet = this.sheets.get(id);
    if (!sheet || this.touchesData(sheet, area) || sheet.frame.cleared.some((gone) => overlaps(gone, area)))
      return false;
    if (isInPivot(sheet, area) || sheet.summary?.strips.some((strip) => overlaps(strip.area, area))) return false;
    return sheet.isCommon || !sheet.frame.cellsIn(area).some((cell) => this.varies(sheet, cell));
  }

  private wantValues({ sheet: id, area }: Read): void {
    const sheet = this.sheets.get(id);
    if (!sheet || !(sheet.isCommon || this.touchesData(sheet, area))) return;
    const right = Math.min(area.right, area.left + WIDEST_TOTAL);
    for (let column = area.left; column <= right; column++) this.onRead(sheet, column);
  }
}
