import type { Table } from '#table';
import { CellType, type IndexedRows, type Token, type Way, type Workbook } from '#workbook';
import type { FormulaShape } from '../source/formulas/shape.js';
import type { SheetFormulas } from '../source/formulas/sheet-formulas.js';
import { type SourceCell, sourceCellAt } from '../source/source-row.js';
import { Remarks } from './remarks.js';

/** Where a column has more, its rows have formulas of their own, and none is common to the parts. */
const MOST_FORMULAS_IN_A_COLUMN = 1_000;

/** A formula that some rows of a column have, as the first of them spells it. */
export interface FormulaUse {
  column: number;
  top: number;
  bottom: number;
  tokens: Token[];
}

interface ColumnFormulas {
  byShape: Map<string, FormulaUse>;
  lastShape?: FormulaShape;
  lastUse?: FormulaUse;
}

/** What the gate needs to know of a sheet's formulas and remarks. */
export class CellLog {
  readonly remarks: Remarks<SourceCell>;
  /** By column: whether it has any value. */
  readonly isFilled: (boolean | undefined)[] = [];
  private readonly formulas: (ColumnFormulas | undefined)[] = [];
  /** Only their formulas can tell anything new. */
  private readonly knownWays = new WeakSet<Way>();

  constructor(
    private readonly table: Table,
    private readonly workbook: Workbook,
    private readonly sheetFormulas: SheetFormulas,
  ) {
    this.remarks = new Remarks(table);
  }

  /** The distinct formulas below the header. */
  get formulaUses(): FormulaUse[] {
    return this.formulas.flatMap((column) => [...(column?.byShape.values() ?? [])]);
  }

  note(rows: IndexedRows): void {
    const { row, way, cellCount, type, column, formulaStart, formulaEnd } = rows;
    const { remarks, isFilled } = this;
    const isBelowHeader = row >= this.table.firstRow;
    for (const cell of way.formulaCells) {
      // Also above the table: a later pass may begin below the cell that holds a shared formula.
      const shape = this.sheetFormulas.shapeAt(rows, cell);
      if (shape && isBelowHeader) this.noteFormula(shape, row, column[cell]);
    }
    if (this.knownWays.has(way)) return;
    let isKnown = isBelowHeader;
    for (let cell = 0; cell < cellCount; cell++) {
      if (type[cell] === CellType.Blank && formulaEnd[cell] === formulaStart[cell]) continue;
      isFilled[column[cell]] = true;
      if (!isBelowHeader || !remarks.wants(row, column[cell])) continue;
      remarks.add(sourceCellAt(rows.scanned(), cell, this.workbook, this.sheetFormulas));
      isKnown = false;
    }
    if (isKnown) this.knownWays.add(way);
  }

  private noteFormula(shape: FormulaShape, row: number, column: number): void {
    const known: ColumnFormulas = (this.formulas[column] ??= { byShape: new Map() });
    if (known.lastShape !== shape) {
      if (known.byShape.size >= MOST_FORMULAS_IN_A_COLUMN) return;
      const key = shape.pieces.join('\0');
      known.lastShape = shape;
      known.lastUse = known.byShape.get(key) ?? { column, top: row, bottom: row, tokens: shape.currentTokens() };
      known.byShape.set(key, known.lastUse);
    }
    if (known.lastUse) known.lastUse.bottom = row;
  }
}
