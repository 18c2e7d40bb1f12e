import { CellType, type RowScanner } from '#workbook';
import type { CalculatedSheet } from '../../calc/calculation.js';
import type { DataFormulas } from '../../calc/data-formulas.js';
import type { FormulaShape } from '../../source/formulas/shape.js';
import { isUncalculated } from '../../source/source-row.js';
import type { BlockWriter } from './block-writer.js';
import { writeDigits } from './bytes.js';
import type { PartSheet } from './part-sheet.js';

const [LESS, SLASH, GREATER, F] = Buffer.from('</>f');
const ROW_DIGITS = 7;

/** The hot path: copies a data row's bytes into its part, changing only row numbers, string indexes and formulas. */
export class RowCopier {
  constructor(
    private readonly sheet: CalculatedSheet,
    private readonly formulas: DataFormulas,
  ) {}

  copy(scanner: RowScanner, part: PartSheet, newRow: number): void {
    const { cellCount, type, stringIndex, newStringIndex, formulaStart, formulaEnd, formulaGap } = scanner;
    const { strings } = part.book;
    for (let cell = 0; cell < cellCount; cell++) {
      if (type[cell] === CellType.SharedString) newStringIndex[cell] = strings.indexOf(stringIndex[cell]);
    }
    const length = scanner.renumber(newRow);

    let written = 0;
    for (let cell = 0, left = scanner.formulaCount; left > 0; cell++) {
      if (formulaEnd[cell] === formulaStart[cell]) continue;
      part.out.append(scanner.renumbered(written, formulaGap[cell]));
      written = formulaGap[cell];
      this.writeFormula(scanner, cell, part, newRow);
      left--;
    }
    part.out.append(scanner.renumbered(written, length));
  }

  /** Writes nothing where the formula must become its value. */
  private writeFormula(scanner: RowScanner, cell: number, part: PartSheet, newRow: number): void {
    const { sheet, formulas } = this;
    const { row } = scanner;
    const column = scanner.column[cell];
    const shape = sheet.formulas.shapeAt(scanner, cell);
    const fills = sheet.formulas.filledArea;
    if (shape && (fills || shape.needsRespelling || (shape.namesOthers && part.renames))) {
      const xml = formulas.rewrite(shape.currentTokens(), fills, row, part);
      if (xml !== undefined) return part.out.write(xml);
    } else if (shape && formulas.land(shape, column, row, newRow, part)) {
      return writeShape(shape, formulas.landed, part.out);
    }
    sheet.warnAt('formulas_frozen', row, column);
    if (isUncalculated(scanner, cell)) sheet.warnAt('formulas_without_values', row, column);
  }
}

function writeShape({ pieces, length }: FormulaShape, rows: readonly number[], out: BlockWriter): void {
  out.reserve(length + pieces.length * ROW_DIGITS + '<f></f>'.length);
  const { bytes } = out;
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
