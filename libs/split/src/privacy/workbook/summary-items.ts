/** What the cells and pivot tables of a recomputed sheet give the gate to judge. */
import {
  type Area,
  cellArea,
  encloses,
  formatCellRef,
  LAST_COLUMN,
  LAST_ROW,
  overlaps,
  shownText,
  type Token,
} from '#workbook';
import type { FramedTable } from '../../plan/frame.js';
import type { Plan } from '../../plan/plan.js';
import type { FramedSummary } from '../../plan/summaries/plan-summary.js';
import type { NameBook } from '../../source/formulas/reads.js';
import { formulasOfPivot, wordsOfPivot } from '../../source/pivots/words.js';
import { isFilled, type SourceCell } from '../../source/source-row.js';
import type { CommonItem } from '../common-item.js';
import { kindOfNumber, type Numeral, numeralsIn } from '../numerals.js';
import { type CellItem, cellKey, type Findings, OuterCells } from '../outer-cells.js';
import type { DataCells } from '../tables.js';
import type { Figures } from './figures.js';
import { findersOfCells } from './found-rows.js';
import { markListEntries } from './list-entries.js';
import { isPicture, liesIn, MOST_CELLS_OF_A_CONSTANT, type SheetItems } from './sheet-items.js';

const WHOLE_SHEET = { top: 1, left: 1, bottom: LAST_ROW, right: LAST_COLUMN };
const keyOfCell = ({ row, column }: SourceCell): number => cellKey(row, column);

/** A row's labels are among its first cells. */
const MOST_LABELS = 5;

const isBareName = (value: unknown): value is string =>
  typeof value === 'string' && !numeralsIn(value).some(({ kind }) => kind === 'figure');

/** As `A5` is in `">="&A5`. */
const isThreshold = (_: Token, at: number, tokens: readonly Token[]): boolean =>
  tokens[at - 1]?.text === '&' && /^"[<>]=?"$/.test(tokens[at - 2]?.text ?? '');

/** A whole hundred is rather where a band begins. */
function asRowNumber({ value }: SourceCell): Numeral | undefined {
  if (typeof value !== 'number' || !Number.isInteger(value) || value % 100 === 0) return undefined;
  return { kind: kindOfNumber(value), point: value, comma: value, start: 0, end: 0 };
}

export class SummaryCells {
  private constructor(
    private readonly sheet: FramedSummary,
    private readonly outer: OuterCells,
    /** By `cellKey`: the label at the beginning of its stretch of the row. */
    private readonly heads: ReadonlyMap<number, SourceCell>,
    /** By `cellKey`: the typed cells of its stretch of the row. */
    private readonly typed: ReadonlyMap<number, readonly SourceCell[]>,
    private readonly split: readonly FramedTable[],
    private readonly plan: Plan,
    private readonly finders: ReadonlyMap<SourceCell, ReadonlySet<number>>,
  ) {}

  /** Its cells are judged as those beside a table are. */
  static async read(
    sheet: FramedSummary,
    data: DataCells,
    split: readonly FramedTable[],
    plan: Plan,
    names: NameBook,
  ): Promise<SummaryCells> {
    const { frame, summary, name } = sheet;
    const ofColumns = new Set(summary.strips.flatMap(({ runs, label }) => (runs === 'down' ? label : [])));
    const arrays = frame.cells.flatMap(({ formula }) => formula?.fills ?? []);
    // What a formula or a list shows at the beginning of a row differs from part to part, and so names nobody.
    const isFixed = (cell: SourceCell): boolean =>
      !cell.formula && !summary.pickers.has(cell) && !ofColumns.has(cell) && !liesIn(arrays, cell);
    const heads = new Map(
      summary.stretches.flatMap((all) => {
        const isNumbered = Number.isInteger(all[0].value) && typeof all.at(1)?.value === 'string' && isFixed(all[1]);
        const cells = isNumbered ? all.slice(1) : all;
        return isFixed(cells[0]) ? cells.map((cell) => [keyOfCell(cell), cells[0]] as const) : [];
      }),
    );
    const typed = new Map(
      summary.stretches
        .map((cells) => cells.filter(isFixed))
        .flatMap((cells) => cells.map((cell) => [keyOfCell(cell), cells] as const)),
    );
    const outer = await OuterCells.read(frame.cells.filter(isFilled), data, {
      prefix: `${name}!`,
      kept: [],
      pinned: [WHOLE_SHEET],
      groupRows: new Map(),
      headOf: ({ row, column }) => heads.get(cellKey(row, column)),
    });
    return new SummaryCells(sheet, outer, heads, typed, split, plan, await findersOfCells(sheet, split, plan, names));
  }

  isRecomputed(cell: SourceCell): boolean {
    return this.sheet.summary.pickers.has(cell) || (isFilled(cell) && !!this.outer.itemOf(cell)?.shownIn);
  }

  items(figures: Figures): SheetItems {
    const { frame, summary, name } = this.sheet;
    const owners = this.owners();
    const isConstant = this.constantTest(figures.names);
    const cells = new Map<number, CellItem>();
    for (const cell of frame.cells.filter((each) => isFilled(each) || isPicture(each))) {
      const findings = this.findingsOf(cell, figures);
      const foundBy = this.finders.get(cell);
      const item =
        findings && this.outer.itemOf(cell, { ...findings, isConstant: foundBy ? foundBy.size > 0 : isConstant(cell) });
      if (!item) continue;
      const { audience, isSure = false } = owners.get(keyOfCell(cell)) ?? {};
      const isOwn = isSure && audience?.length === 1;
      const place = { where: item.where, audience };
      const picked = summary.pickers.get(cell);
      const head = this.heads.get(keyOfCell(cell));
      const judged: CellItem = isPicture(cell)
        ? {
            ...place,
            place: 'picture',
            text: '',
            doubt: isOwn ? undefined : 'picture',
            fingerprint: cell.attributes.vm ?? shownText(cell.shown),
          }
        : picked === undefined
          ? { ...item, ...place, figures: item.figures ?? (isOwn ? 'own' : undefined) }
          : { ...place, place: 'cell', text: '', shownIn: (part) => this.keyFor(cell, part, picked) };
      if (!audience && !judged.shownIn) Object.assign(judged, this.labelsOf(cell, judged, foundBy));
      if (head && isBareName(head.value)) judged.bearer = head === cell ? judged : cells.get(keyOfCell(head));
      cells.set(keyOfCell(cell), judged);
    }

    markListEntries(this.sheet, this.heads, cells);

    const words = new Map<string, CommonItem>();
    for (const pivot of summary.pivots) {
      const where = `${name}!${formatCellRef(pivot.area.top, pivot.area.left)}`;
      for (const text of pivot.recipe ? wordsOfPivot(pivot, pivot.recipe, pivot.cells) : [])
        words.set(text, { place: 'pivot_text', where, text, isTitle: true });
      for (const settings of pivot.recipe ? formulasOfPivot(pivot.recipe) : [])
        words.set(settings, { place: 'formula', where, text: '', settings });
    }
    return { cells, formulas: new Map(), pivotWords: words };
  }

  /** A typed cell tells of whoever is named before it in its row, and of those whose look-ups find it. */
  private labelsOf(cell: SourceCell, { settings = '' }: CellItem, foundBy?: ReadonlySet<number>): Partial<CellItem> {
    const typed = this.typed.get(keyOfCell(cell));
    if (!typed) return {};
    const names = typed
      .slice(0, MOST_LABELS)
      .flatMap(({ column, value }) => (column < cell.column && isBareName(value) ? value.trim() : []));
    return {
      settings: [...new Set([settings, ...names])].join('\n').trim(),
      rowNumber: typed.length > 1 ? asRowNumber(typed[0]) : undefined,
      owners: foundBy?.size ? foundBy : undefined,
    };
  }

  private keyFor({ value }: SourceCell, part: number, nth: number): string | number {
    const { key: own, members } = this.plan.parts[part];
    const key = (members?.at(0) ?? own).at(nth) ?? '';
    return typeof value === 'number' && key !== '' && Number.isFinite(Number(key)) ? Number(key) : key;
  }

  /** By `cellKey`, for the cells in strips. Where two cross, only a part that has both gets the cell. */
  private owners(): Map<number, { audience: readonly number[]; isSure: boolean }> {
    const owners = new Map<number, { audience: readonly number[]; isSure: boolean }>();
    for (const { area, parts, isSure, label } of this.sheet.summary.strips) {
      for (const cell of this.sheet.frame.cellsIn(area)) {
        const known = owners.get(keyOfCell(cell));
        const audience = known?.audience.filter((part) => parts.includes(part)) ?? parts;
        owners.set(keyOfCell(cell), {
          audience,
          isSure: isSure || !!known?.isSure || keyOfCell(cell) === keyOfCell(label),
        });
      }
    }
    return owners;
  }

  /** Undefined for a cell whose stored value no part gets. */
  private findingsOf(cell: SourceCell, figures: Figures): Findings | undefined {
    const { kind } = figures.treatmentOf(this.sheet, cell);
    if (kind === 'spilled' || kind === 'emptied') return undefined;
    // A steady formula shows nothing but what follows from cells that its part has.
    const reads =
      kind === 'steady' && cell.formula?.tokens && figures.names.readsOf(cell.formula.tokens, this.sheet.id, cell.row);
    const isLive = kind === 'live' || (!!reads && reads.areas.length > 0);
    return { isLive, doubt: kind === 'unknown' ? 'unknown_formula' : undefined };
  }

  /** What the data rows' formulas read here, and the rates and thresholds that the sheet's own do. */
  private constantTest(names: NameBook): (cell: SourceCell) => boolean {
    const { id, frame, summary } = this.sheet;
    const cellsRead = (tokens: readonly Token[], sheet: string, row: number): number[] =>
      tokens
        .flatMap(
          (token): Area[] =>
            names.readsOf([token], sheet, row)?.areas.flatMap((read) => (read.sheet === id ? read.area : [])) ?? [],
        )
        .map((area) => (area.bottom === LAST_ROW ? { ...area, bottom: this.sheet.runs.lastRow } : area))
        .filter(({ top, left, bottom, right }) => (bottom - top + 1) * (right - left + 1) <= MOST_CELLS_OF_A_CONSTANT)
        // A list that has keys' rows is no table of rates, and its other rows are somebody else's.
        .filter(
          (area) =>
            area.top === area.bottom ||
            !summary.strips.some((strip) => strip.runs === 'across' && overlaps(area, strip.area)),
        )
        .flatMap((area) => frame.cellsIn(area).map(keyOfCell));
    const ofRows = this.split.flatMap(({ log, table, id: sheet }) =>
      log.formulaUses.flatMap(({ tokens, top }) => (table.roleOf(top) === 'data' ? cellsRead(tokens, sheet, top) : [])),
    );
    const own = frame.cells.flatMap(({ formula, row }) => (formula?.tokens ? { tokens: formula.tokens, row } : []));
    const always = new Set([
      ...ofRows,
      ...own.flatMap(({ tokens, row }) => cellsRead(tokens.filter(isThreshold), id, row)),
    ]);
    const isSingle = (token: Token): boolean =>
      token.kind === 'name' ||
      (token.kind === 'reference' && encloses(cellArea(token.reference.top, token.reference.left), token.reference));
    const asRates = new Set(own.flatMap(({ tokens, row }) => cellsRead(tokens.filter(isSingle), id, row)));
    return (cell) =>
      always.has(keyOfCell(cell)) ||
      (typeof cell.value === 'number' && Math.abs(cell.value) < 1 && asRates.has(keyOfCell(cell)));
  }
}
