import type { RowScanner } from '#workbook';
import type { FormulaShape } from '../formulas/shape.js';
import type { SheetFormulas } from '../formulas/sheet-formulas.js';
import type { Span } from './row-log.js';

const ADDS_UP = /^(SUM|SUBTOTAL|AGGREGATE|SUMIFS?|SUMPRODUCT|AVERAGE)$/;
/** Serial numbers use these too, as in `MAX(A$1:A4)+1`, but then they start at the header. */
const SURVEYS = /^(COUNTA?|MIN|MAX)$/;

/** Finds the formulas that total other rows of their own column. It must see every row that has a formula. */
export class SummedRows {
  /** After `spanIn`: the row's formula continues one in the row above, so that neither is a total. */
  isFilledDown = false;
  private readonly lastByColumn: ({ row: number; bottom: number; shape: FormulaShape } | undefined)[] = [];

  constructor(
    private readonly formulas: SheetFormulas,
    private readonly firstRow: number,
  ) {}

  spanIn(scanner: RowScanner): Span | undefined {
    const { row } = scanner;
    let found: Span | undefined;
    this.isFilledDown = false;
    for (let cell = 0; cell < scanner.cellCount; cell++) {
      if (scanner.formulaEnd[cell] === scanner.formulaStart[cell]) continue;
      const column = scanner.column[cell];
      const shape = this.formulas.shapeAt(scanner, cell);
      const span = shape?.hasRange && this.spanOf(shape, row, column);
      if (!span) continue;
      const last = this.lastByColumn[column];
      if (last?.shape === shape && last.row === row - 1 && last.bottom === span.bottom - 1) this.isFilledDown = true;
      else found ??= span;
      this.lastByColumn[column] = { row, bottom: span.bottom, shape };
    }
    return this.isFilledDown ? undefined : found;
  }

  private spanOf(shape: FormulaShape, row: number, column: number): Span | undefined {
    const own = shape.references
      .filter(({ sheet, reference }) => !sheet && reference.shape === 'range')
      .map((reference) => shape.areaOf(reference))
      .filter(({ left, right, top, bottom }) => left <= column && column <= right && (bottom < row || row < top));
    if (own.length === 0) return undefined;
    const top = Math.min(...own.map((area) => area.top));
    const bottom = Math.max(...own.map((area) => area.bottom));
    const calls = (names: RegExp): boolean =>
      shape.tokens.some((token) => token.kind === 'function' && names.test(token.name));
    const isTotal = bottom >= this.firstRow && (calls(ADDS_UP) || (top >= this.firstRow && calls(SURVEYS)));
    return isTotal ? { top, bottom } : undefined;
  }
}
