import { CellType, type DealList, type RowView } from '#workbook';
import type { CalculatedSheet } from '../../calc/calculation.js';
import type { DataFormulas } from '../../calc/data-formulas.js';
import type { FormulaShape } from '../../source/formulas/shape.js';
import { isUncalculated } from '../../source/source-row.js';
import { writeDigits } from './bytes.js';
import type { PartSheet } from './part-sheet.js';

const [LESS, SLASH, GREATER, F] = Buffer.from('</>f');
const ROW_DIGITS = 7;

/** The hot path: lists a data row to be copied into its part, with only other row numbers, string indexes and formulas. */
export class RowCopier {
  constructor(
    private readonly sheet: CalculatedSheet,
    private readonly formulas: DataFormulas,
    private readonly list: DealList,
  ) {}

  copy(view: RowView, part: PartSheet, newRow: number): void {
    const { cellCount, type, stringIndex, formulaStart, formulaEnd } = view;
    const { list } = this;
    const { strings } = part.book;
    list.copy(view, newRow, part.out);
    for (let cell = 0; cell < cellCount; cell++) {
      if (formulaEnd[cell] > formulaStart[cell]) {
        this.writeFormula(view, cell, part, newRow);
        list.endFormula();
      }
      if (type[cell] === CellType.SharedString) list.string(strings.indexOf(stringIndex[cell]));
    }
  }

  /** Writes nothing where the formula must become its value. */
  private writeFormula(view: RowView, cell: number, part: PartSheet, newRow: number): void {
    const { sheet, formulas } = this;
    const { row } = view;
    const column = view.column[cell];
    const shape = sheet.formulas.shapeAt(view, cell);
    const fills = sheet.formulas.filledArea;
    if (shape && (fills || shape.needsRespelling || (shape.namesOthers && part.renames))) {
      const xml = formulas.rewrite(shape.currentTokens(), fills, row, part);
      if (xml !== undefined) return this.list.write(xml);
    } else if (shape && formulas.land(shape, column, row, newRow, part)) {
      return writeShape(shape, formulas.landed, this.list);
    }
    sheet.warnAt('formulas_frozen', row, column);
    if (isUncalculated(view, cell)) sheet.warnAt('formulas_without_values', row, column);
  }
}

function writeShape({ pieces, length }: FormulaShape, rows: readonly number[], out: DealList): void {
  out.reserve(length + pieces.length * ROW_DIGITS + '<f></f>'.length);
  const { texts: bytes } = out;
  let at = out.used;
  bytes[at++] = LESS;
  bytes[at++] = F;
  bytes[at++] = GREATER;
  for (let nth = 0; nth < pieces.length; nth++) {
    if (nth > 0) at = writeDigits(bytes, at, rows[nth - 1]);
    const piece = pieces[nth];
    for (let offset = 0; offset < piece.length; offset++) bytes[at++] = piece[offset];
  }
  bytes[at++] = LESS;
  bytes[at++] = SLASH;
  bytes[at++] = F;
  bytes[at++] = GREATER;
  out.used = at;
}
