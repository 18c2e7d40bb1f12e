import { type Area, escapeText, formatArea, type Token } from '#workbook';
import type { Placement } from '../plan/plan-workbook.js';
import type { CommonItem } from '../privacy/common-item.js';
import type { Verdicts } from '../privacy/gate.js';
import { literalsIn } from '../privacy/literals.js';
import type { Figures } from '../privacy/workbook/figures.js';
import type { SheetItems } from '../privacy/workbook/sheet-items.js';
import { dataAreaOf } from '../source/excel-tables.js';
import type { Read } from '../source/formulas/reads.js';
import type { Value } from '../source/formulas/values.js';
import type { PivotCache } from '../source/pivots/pivot-cache.js';
import { isGivenByProgram } from '../source/pivots/words.js';
import type { RowMap } from '../source/row-map.js';
import type { CalculatedSheet, Calculation } from './calculation.js';
import type { Grid } from './grid.js';
import { mapTokens } from './map-formula.js';
import type { PartCache } from './pivots/part-cache.js';
import type { PivotCell, RebuiltPivot } from './pivots/rebuild.js';

/** What a cell outside the data rows holds in one part. Its value is undefined while only a recalculation can tell. */
export interface CellResult {
  /** Its `<f>` element, if it has one. */
  formula: string;
  value: Value | undefined;
  /** The value is the source's own, so its stored form can be copied. */
  isOriginal: boolean;
  isSubtotal?: boolean;
}

export interface Renaming {
  /** Sheets and tables have other names than in the source. */
  renames: boolean;
  /** A table's name in a copy of its sheet. */
  tableName: (name: string, copy: number) => string;
}

/** One sheet of one part, as its formulas see it. */
export class SheetInPart {
  readonly source: CalculatedSheet;
  readonly name: string;
  readonly rows: RowMap;
  readonly part: number | undefined;
  readonly figures: Figures;
  /** Undefined for a sheet that is kept whole. */
  readonly items: SheetItems | undefined;
  readonly renames: boolean;
  /** The sheets that its formulas can reach, itself among them, by the ids of their sources. */
  neighbours = new Map<string, SheetInPart>();
  /** By `cellKey`. */
  readonly results = new Map<number, CellResult>();
  /** The ranges of its data rows that formulas have read. A summary reads the same ones many times. */
  readonly grids = new Map<string, Grid>();
  /** Filled when its pivot tables are first needed. */
  readonly caches = new Map<PivotCache, PartCache | undefined>();
  pivots?: readonly RebuiltPivot[];
  pivotCells: PivotCell[] = [];
  private readonly copy: number;
  private readonly verdicts: Verdicts;
  private readonly tableName: Renaming['tableName'];

  constructor(
    placement: Placement,
    /** `recalculate` is set once a formula is left without a result. */
    readonly book: { recalculate: boolean },
    { figures, verdicts, sheetOf }: Calculation,
    { renames, tableName }: Renaming,
    /** Where a filter had to be cleared, so that the rows which it hid are shown. */
    readonly unfiltered: readonly Area[],
  ) {
    ({ name: this.name, rows: this.rows, part: this.part, copy: this.copy } = placement);
    this.source = sheetOf(placement.source);
    this.figures = figures;
    this.verdicts = verdicts;
    this.items = this.source.items;
    this.renames = renames;
    this.tableName = tableName;
  }

  admits(item: CommonItem | undefined): boolean {
    return !item || this.part === undefined || this.verdicts.admits(item, this.part);
  }

  /** Whether a data row's formula may stay, for what was typed into it. */
  admitsFormula(tokens: readonly Token[]): boolean {
    return !this.items?.formulas.size || this.admits(this.items.formulas.get(literalsIn(tokens)));
  }

  admitsPivotWords(words: string): boolean {
    const item = this.items?.pivotWords?.get(words);
    return item ? this.admits(item) : isGivenByProgram(words);
  }

  /** Frees what was worked out, once its part is packed. */
  forget(): void {
    if (this.source.isCommon) return;
    for (const known of [this.results, this.grids, this.caches]) known.clear();
    [this.pivots, this.pivotCells] = [undefined, []];
  }

  /** Whether this source row is shown here even if it was hidden. */
  unhides(row: number): boolean {
    return this.unfiltered.some(({ top, bottom }) => top <= row && row <= bottom);
  }

  /** Whether the part has all these cells, with the values that they have in the source. */
  keeps({ sheet, area }: Read): boolean {
    const target = this.neighbours.get(sheet);
    return !!target && target.rows.holds(area) && !this.figures.changes(target.source, area);
  }

  /** A formula of this source row as an `<f>` element of the part, unless the part lacks something that it reads. */
  formulaXml(tokens: readonly Token[], row: number, fills?: Area): string | undefined {
    const mapped = mapTokens(
      tokens.map((token) => this.withTableName(token)),
      {
        sheet: (name) => (name === undefined ? this : this.neighbours.get(name.toLowerCase())),
        named: (token) => (this.resolves(token, row) ? 'whole' : 'lost'),
      },
    );
    const area = fills && this.rows.area(fills);
    if (!mapped || (fills && !area)) return undefined;
    return `<f${area ? ` t="array" ref="${formatArea(area)}"` : ''}>${escapeText(mapped.text)}</f>`;
  }

  private resolves(token: Token, row: number): boolean {
    const { names } = this.figures;
    const table = names.tableOf(token);
    const reads = names.readsOf([token], this.source.id, row)?.areas;
    if (!reads) return false;
    const remains = ({ sheet, area }: Read): boolean => !!this.neighbours.get(sheet)?.rows.area(area);
    const data = table && dataAreaOf(table);
    return reads.every(remains) && (!data || remains({ sheet: table.sheet.toLowerCase(), area: data }));
  }

  private withTableName(token: Token): Token {
    const table = this.figures.names.tableOf(token);
    const copy = (table && this.neighbours.get(table.sheet.toLowerCase())?.copy) ?? 0;
    if (!table || !this.renames || (token.kind !== 'table' && token.kind !== 'name')) return token;
    const text = this.tableName(table.name, copy) + (token.kind === 'table' ? token.selector : '');
    return { ...token, qualifier: undefined, text };
  }
}
