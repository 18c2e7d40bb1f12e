/** Works out anew the formulas that read an answer. One that cannot be worked out loses its stored value. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  definedNames,
  ErrorValue,
  evaluate,
  Grid,
  isHiddenRow,
  MOST_CELLS_READ,
  NameBook,
  type Read,
  type Skipping,
  Unknown,
  type Value,
  valueAt,
} from '#split';
import { DAYS_FROM_1900_TO_1904, formatArea, type Workbook } from '#workbook';
import { affectedGroups, filledBy, type FormulaGroup } from './affected.js';
import type { FormulaCell, Patch, SurveyedOriginal } from './sheet-survey.js';

/** A sum in every row over all the rows above takes the square of their number. Past this, the spreadsheet does it. */
const MOST_CELLS_IN_ALL = 100_000_000;
const MOST_GRIDS_REMEMBERED = 256;
const DEEPEST = 40;
const FORMULAS_IN_A_TURN = 2000;

const State = { Same: 0, Changed: 1, Waiting: 2, UnderWay: 3, Unknown: 4 } as const;

interface Waiting {
  group: FormulaGroup;
  cell: FormulaCell;
}

/** One column of one sheet. Each array is by row. */
class LoadedColumn {
  readonly values: Value[];
  readonly states: Uint8Array;
  readonly formulas: (Waiting | undefined)[] = [];
  /** Whether any of its cells may differ from the original's. */
  isTouched = false;

  constructor(lastRow: number) {
    this.values = new Array<Value>(lastRow + 1).fill(null);
    this.states = new Uint8Array(lastRow + 1);
  }
}

interface LoadedSheet {
  source: SurveyedOriginal;
  /** The columns that formulas read, and those of them that hold anything. */
  wanted: Uint8Array;
  columns: (LoadedColumn | undefined)[];
  hidden: Set<number>;
  subtotals: Set<number>;
}

/** A cell's new result. Undefined if only a spreadsheet can tell. */
export interface NewResult {
  column: number;
  value: Value | undefined;
}

/** By a sheet's id and by row, the results that differ from the stored ones, in the order of their columns. */
export type NewResults = ReadonlyMap<string, ReadonlyMap<number, readonly NewResult[]>>;

/** Thrown where formulas lean on each other too deeply for the stack. The deepest is then worked out first. */
class TooDeep extends Error {
  constructor(readonly waiting: Waiting) {
    super();
  }
}

const placeOf = (row: number, column: number): number => row * 2 ** 14 + column;

function unknown(): never {
  throw new Unknown();
}

/** As the workbook stores it, in its own system of dates. */
export const storedValueOf = ({ value, isDate }: Patch, { date1904 }: Workbook): Value =>
  isDate && date1904 && typeof value === 'number' && value >= 1 ? value - DAYS_FROM_1900_TO_1904 : value;

export class Recalculation {
  private readonly sheets: Map<string, LoadedSheet>;
  private readonly names: NameBook;
  private readonly groups: FormulaGroup[];
  private readonly grids = new Map<string, Grid>();
  private readonly changedAreas = new Map<string, boolean>();
  private depth = 0;
  private cellsRead = 0;

  constructor(
    private readonly workbook: Workbook,
    sheets: readonly SurveyedOriginal[],
  ) {
    this.names = new NameBook(
      definedNames(workbook),
      sheets.flatMap(({ layout }) => layout.tables),
    );
    this.groups = affectedGroups(sheets, this.names);
    this.sheets = new Map(
      sheets.map((source) => [
        source.id,
        { source, wanted: new Uint8Array(2 ** 14 + 1), columns: [], hidden: new Set(), subtotals: new Set() },
      ]),
    );
  }

  async run(onProgress: (done: number, total: number) => void): Promise<NewResults> {
    const all = this.groups.flatMap((group) => group.cells.map((cell) => ({ group, cell })));
    if (all.length === 0) return new Map();
    onProgress(0, all.length);
    await this.load(all);
    for (let at = 0; at < all.length; at++) {
      this.settleDeeply(all[at]);
      if (at % FORMULAS_IN_A_TURN > 0) continue;
      await nextTurn();
      onProgress(at, all.length);
    }
    return new Map([...this.sheets].map(([id, sheet]) => [id, newResultsOf(sheet)]));
  }

  private sheetOf({ sheet }: FormulaGroup): LoadedSheet {
    return this.sheets.get(sheet.id)!;
  }

  private columnOf(sheet: LoadedSheet, column: number): LoadedColumn {
    return (sheet.columns[column] ??= new LoadedColumn(sheet.source.lastRow));
  }

  private async load(all: readonly Waiting[]): Promise<void> {
    for (const group of this.groups) {
      for (const { sheet, area } of group.readsOf(group.cells[0]) ?? [])
        this.sheets.get(sheet)?.wanted.fill(1, area.left, area.right + 1);
    }
    for (const waiting of all) {
      const sheet = this.sheetOf(waiting.group);
      const { top, left, bottom, right } = filledBy(waiting.cell);
      for (let at = left; at <= right; at++) {
        const column = Object.assign(this.columnOf(sheet, at), { isTouched: true });
        sheet.wanted[at] = 1;
        column.states.fill(State.Waiting, top, bottom + 1);
        for (let row = top; row <= Math.min(bottom, sheet.source.lastRow); row++) column.formulas[row] = waiting;
      }
    }
    for (const sheet of this.sheets.values()) if (sheet.wanted.includes(1)) await this.loadSheet(sheet);
  }

  private async loadSheet(sheet: LoadedSheet): Promise<void> {
    const { source, wanted } = sheet;
    await source.sheet.scan((scanner) => {
      const { row, cellCount, column } = scanner;
      if (isHiddenRow(scanner)) sheet.hidden.add(row);
      for (let at = 0; at < cellCount; at++) {
        const value = wanted[column[at]] ? valueAt(scanner, at, this.workbook) : null;
        if (value !== null) this.columnOf(sheet, column[at]).values[row] = value;
      }
    });
    for (const own of source.patches.values()) {
      for (const patch of own.filter(({ column }) => wanted[column])) {
        const column = this.columnOf(sheet, patch.column);
        column.values[patch.row] = storedValueOf(patch, this.workbook);
        column.states[patch.row] = State.Changed;
        column.formulas[patch.row] = undefined;
        column.isTouched = true;
      }
    }
    const isSubtotal = new Map<FormulaCell['shape'], boolean>();
    for (const { row, column, shape } of source.formulas) {
      if (!isSubtotal.has(shape))
        isSubtotal.set(
          shape,
          !!shape?.tokens.some((token) => token.kind === 'function' && /^(SUBTOTAL|AGGREGATE)$/.test(token.name)),
        );
      if (isSubtotal.get(shape)) sheet.subtotals.add(placeOf(row, column));
    }
  }

  private settleDeeply(first: Waiting): void {
    for (const stack = [first]; stack.length > 0;) {
      const next = stack[stack.length - 1];
      try {
        this.settle(next, true);
        stack.pop();
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        // It stays under way meanwhile, so that a circle through it ends.
        this.setState(next, State.UnderWay);
        stack.push(error.waiting);
      }
    }
  }

  private stateOf({ group, cell }: Waiting): number {
    return this.columnOf(this.sheetOf(group), cell.column).states[cell.row];
  }

  private setState({ group, cell }: Waiting, state: number): void {
    const { top, left, bottom, right } = filledBy(cell);
    for (let at = left; at <= right; at++) this.columnOf(this.sheetOf(group), at).states.fill(state, top, bottom + 1);
  }

  private settle(waiting: Waiting, resumes = false): void {
    const state = this.stateOf(waiting);
    if (state !== State.Waiting && !(resumes && state === State.UnderWay)) return;
    if (this.depth >= DEEPEST) throw new TooDeep(waiting);
    this.setState(waiting, State.UnderWay);
    let outcome: number = State.Waiting;
    this.depth++;
    try {
      outcome = this.workOut(waiting);
    } finally {
      this.depth--;
      this.setState(waiting, outcome);
    }
  }

  private workOut({ group, cell }: Waiting): number {
    const { row, column, shape, fills, hasResult } = cell;
    const reads = group.readsOf(cell);
    if (hasResult && reads && !reads.some((read) => this.isChanged(read))) return State.Same;
    if (!shape || !reads || (fills && (fills.top < fills.bottom || fills.left < fills.right))) return State.Unknown;
    const value = evaluate(
      shape.tokens,
      {
        row,
        column,
        dateShift: this.workbook.date1904 ? DAYS_FROM_1900_TO_1904 : 0,
        read: (token, skipping) => this.gridOf(group.areaOf(token, cell) ?? unknown(), skipping),
        meaningOf: (token) => this.names.meaningOf(token, group.sheet.id),
        pivotFigure: unknown,
      },
      !!fills,
    );
    if (value === undefined) return State.Unknown;
    const { values } = this.columnOf(this.sheetOf(group), column);
    if (hasResult && value === values[row] && !(value instanceof ErrorValue)) return State.Same;
    values[row] = value;
    return State.Changed;
  }

  /** A cell's state once its formula, if it has one, is worked out. */
  private settledState(column: LoadedColumn, row: number): number {
    if (column.states[row] === State.Waiting) this.settle(column.formulas[row]!);
    return column.states[row];
  }

  private isChanged({ sheet: id, area }: Read): boolean {
    const sheet = this.sheets.get(id);
    if (!sheet) return false;
    const last = Math.min(area.bottom, sheet.source.lastRow);
    const key = last - area.top > 8 ? `${id}!${formatArea(area)}` : undefined;
    const known = key && this.changedAreas.get(key);
    if (typeof known === 'boolean') return known;
    let isChanged = this.cellsRead > MOST_CELLS_IN_ALL && !!key;
    for (let at = area.left; at <= Math.min(area.right, sheet.columns.length) && !isChanged; at++) {
      const column = sheet.columns[at];
      for (let row = area.top; column?.isTouched && row <= last && !isChanged; row++, this.cellsRead++)
        isChanged = this.settledState(column, row) !== State.Same;
    }
    if (key) this.changedAreas.set(key, isChanged);
    return isChanged;
  }

  private gridOf({ sheet: id, area }: Read, skipping: Skipping): Grid {
    const sheet = this.sheets.get(id) ?? unknown();
    const { top, left, bottom, right } = area;
    const [width, last] = [right - left + 1, Math.min(bottom, sheet.source.lastRow)];
    const size = Math.max(0, last - top + 1) * width;
    const key = size > 8 ? `${id}!${formatArea(area)} ${skipping}` : '';
    const known = this.grids.get(key);
    // A lookup goes through an index, but a sum over a range that is remembered still visits its cells.
    if (key && (size > MOST_CELLS_READ || (this.cellsRead += known ? size / 64 : size) > MOST_CELLS_IN_ALL)) unknown();
    if (known) return known;

    const values: Value[] = [];
    for (let row = top; row <= last; row++) {
      const isSkipped = skipping !== 'nothing' && skipsRow(sheet, row, skipping);
      for (let at = left; at <= right; at++) {
        const column = sheet.columns[at];
        if (!column || isSkipped || (skipping !== 'nothing' && sheet.subtotals.has(placeOf(row, at))))
          values.push(null);
        else values.push(this.settledState(column, row) <= State.Changed ? column.values[row] : unknown());
      }
    }
    const grid = new Grid(values, width, bottom - top + 1, null, { row: top, column: left });
    if (this.grids.size >= MOST_GRIDS_REMEMBERED) this.grids.clear();
    if (key) this.grids.set(key, grid);
    return grid;
  }
}

/** Every SUBTOTAL passes over the rows that a filter hides, but only some over those that were hidden by hand. */
const skipsRow = ({ hidden, source }: LoadedSheet, row: number, skipping: Skipping): boolean =>
  hidden.has(row) &&
  (skipping === 'subtotals and hidden rows' ||
    source.layout.filtered.some(({ top, bottom }) => top <= row && row <= bottom));

function newResultsOf({ columns }: LoadedSheet): Map<number, NewResult[]> {
  const byRow = new Map<number, NewResult[]>();
  columns.forEach((loaded, column) =>
    loaded?.formulas.forEach((waiting, row) => {
      if (!waiting || loaded.states[row] === State.Same) return;
      const result = { column, value: loaded.states[row] === State.Changed ? loaded.values[row] : undefined };
      if (!byRow.get(row)?.push(result)) byRow.set(row, [result]);
    }),
  );
  return byRow;
}
