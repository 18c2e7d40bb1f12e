/** What a sheet's cells and formulas give the gate to judge. */
import { type Area, cellArea, encloses, formatCellRef, shownText, type Token } from '#workbook';
import type { FramedTable } from '../../plan/frame.js';
import type { NameBook } from '../../source/formulas/reads.js';
import { isFilled, type SourceCell, sourceRowAt } from '../../source/source-row.js';
import type { CommonItem } from '../common-item.js';
import { literalsIn } from '../literals.js';
import { type CellItem, cellKey, type Findings, OuterCells, type Surrounds } from '../outer-cells.js';
import type { DataCells } from '../tables.js';
import type { Figures } from './figures.js';

export const MOST_CELLS_OF_A_CONSTANT = 100;

export interface SheetItems {
  /** By `cellKey`. */
  cells: ReadonlyMap<number, CellItem>;
  /** By `literalsIn` a data row's formula. Where it is left out, the cell keeps its value. */
  formulas: ReadonlyMap<string, CommonItem>;
  /** By their text: the names and captions of its pivot tables. */
  pivotWords?: ReadonlyMap<string, CommonItem>;
}

export const liesIn = (areas: readonly Area[], { row, column }: SourceCell): boolean =>
  areas.some((area) => encloses(area, cellArea(row, column)));

/** Excel's picture in a cell, or WPS's. */
export const isPicture = ({ attributes, value }: SourceCell): boolean =>
  attributes.vm !== undefined || (typeof value === 'string' && value.startsWith('=DISPIMG('));

/** The bands, subtotals and notes between the data rows. */
async function readInnerCells({ table, runs, workbook, formulas, frame }: FramedTable): Promise<SourceCell[]> {
  const rows = [...table.spans.keys()].filter((row) => row >= table.body.top);
  const cells: SourceCell[] = [];
  if (rows.length === 0) return cells;
  await runs.passOver([{ top: rows[0], bottom: rows[rows.length - 1] }], (scanner) => {
    while (scanner.next()) {
      if (scanner.row >= table.body.top && table.spans.has(scanner.row))
        cells.push(...sourceRowAt(scanner, workbook, formulas).cells);
    }
  });
  return cells.filter((cell) => !liesIn(frame.pinned, cell));
}

/** One sheet's cells outside its data, before it is known what the formulas among them read. */
export class CommonCells {
  private constructor(
    private readonly sheet: FramedTable,
    private readonly cells: readonly SourceCell[],
    private readonly outer: OuterCells,
    private readonly data: DataCells,
  ) {}

  static async read(sheet: FramedTable, data: DataCells, groupRows: Surrounds['groupRows']): Promise<CommonCells> {
    const { frame, name, remarks, surroundings } = sheet;
    const all = frame.cells.concat(await readInnerCells(sheet), remarks);
    const cells = all.filter((cell) => (isFilled(cell) || isPicture(cell)) && !liesIn(frame.cleared, cell));
    const surrounds = { prefix: `${name}!`, kept: surroundings, pinned: frame.pinned, groupRows };
    return new CommonCells(sheet, cells, await OuterCells.read(cells, data, surrounds), data);
  }

  isRecomputed(cell: SourceCell): boolean {
    return isFilled(cell) && !!this.outer.itemOf(cell)?.shownIn;
  }

  items(figures: Figures): SheetItems {
    const { table, frame } = this.sheet;
    const constants = this.constantsOf(figures);
    const merges = new Map(
      this.sheet.remarks.length > 0 ? this.sheet.layout.merges.map((area) => [cellKey(area.top, area.left), area]) : [],
    );
    const cells = new Map<number, CellItem>();
    for (const cell of this.cells) {
      const isRemark = table.roleOf(cell.row) === 'data' && !liesIn(frame.pinned, cell);
      const findings = isRemark ? this.findingsInRow(cell, figures.names) : this.findingsOf(cell, figures);
      const isRate = typeof cell.value === 'number' && Math.abs(cell.value) < 1 && liesIn(constants.ofTotals, cell);
      const item =
        findings &&
        this.outer.itemOf(cell, {
          ...findings,
          isConstant: isRate || (/\d/.test(String(cell.value)) && liesIn(constants.ofRows, cell)),
        });
      if (!item) continue;
      const { where, audience } = item;
      const doubt = isRemark || cell.row <= table.headerRow ? undefined : 'picture';
      const fingerprint = cell.attributes.vm ?? shownText(cell.shown);
      const judged: CellItem = isPicture(cell)
        ? { place: 'picture', where, audience, text: '', doubt, fingerprint }
        : item;
      const key = cellKey(cell.row, cell.column);
      cells.set(key, isRemark ? this.spread(judged, merges.get(key)) : judged);
    }
    return { cells, formulas: this.formulaItems() };
  }

  /** A merged remark goes to every part that has one of its rows, and is then no one's own. */
  private spread(item: CellItem, merge: Area | undefined): CellItem {
    const parts = new Set<number>();
    const bottom = Math.min(merge?.bottom ?? 0, this.sheet.table.body.bottom);
    for (let row = merge?.top ?? 1; row <= bottom; row++) parts.add(this.data.partOf(row));
    const audience = [...parts].filter((part) => part >= 0);
    return audience.length > 1
      ? { ...item, audience, figures: item.figures === 'own' ? undefined : item.figures }
      : item;
  }

  /** Undefined for a cell whose stored value no part gets. */
  private findingsOf(cell: SourceCell, figures: Figures): Findings | undefined {
    const { kind } = figures.treatmentOf(this.sheet, cell);
    if (kind === 'spilled' || kind === 'emptied') return undefined;
    return { isLive: kind === 'live', doubt: kind === 'unknown' ? 'unknown_formula' : undefined };
  }

  /** A remark keeps its stored value, so its formula must not have read other rows. */
  private findingsInRow({ row, formula, shown }: SourceCell, names: NameBook): Findings {
    const { id, table } = this.sheet;
    const reads = formula?.tokens && names.readsOf(formula.tokens, id, row);
    const isOwn = reads?.areas.every(
      ({ sheet, area }) => sheet === id && (area.bottom < table.body.top || (area.top === row && area.bottom === row)),
    );
    return (formula && !isOwn) || shown?.wasFormula ? { doubt: 'unknown_formula' } : {};
  }

  private constantsOf(figures: Figures): { ofRows: Area[]; ofTotals: Area[] } {
    const { id, table, log } = this.sheet;
    const readBy = (tokens: readonly Token[] | undefined, row: number): Area[] =>
      (tokens ?? [])
        .flatMap((token) => figures.names.areaOf(token, id, row) ?? [])
        .filter(({ sheet, area }) => sheet === id && (area.top !== row || area.bottom !== row))
        .map(({ area }) => area)
        .filter(({ top, left, bottom, right }) => (bottom - top + 1) * (right - left + 1) <= MOST_CELLS_OF_A_CONSTANT);
    const ofRows = log.formulaUses.filter(
      ({ top, column }) => table.roleOf(top) === 'data' && this.data.holdsData(column),
    );
    const totals = this.cells.filter(({ formula, row }) => formula && !table.spans.has(row));
    return {
      ofRows: ofRows.flatMap(({ tokens, top }) => readBy(tokens, top)),
      ofTotals: totals.flatMap(({ formula }) => readBy(formula?.tokens, 0)),
    };
  }

  private formulaItems(): Map<string, CommonItem> {
    const { name, log, table } = this.sheet;
    const items = new Map<string, CommonItem>();
    for (const { column, top, bottom, tokens } of log.formulaUses) {
      const settings = literalsIn(tokens);
      const isOfData = top < bottom ? top <= table.body.bottom : table.roleOf(top) === 'data';
      if (settings === '' || !isOfData || this.data.dropped.includes(column)) continue;
      const known = items.get(settings);
      const own = top === bottom ? this.data.partOf(top) : undefined;
      const audience = own !== undefined && (!known || known.audience?.[0] === own) ? [own] : undefined;
      const where = known?.where ?? `${name}!${formatCellRef(top, column)}`;
      items.set(settings, { place: 'formula', where, text: '', settings, audience });
    }
    return items;
  }
}
