import { CellType, type RowScanner } from '#workbook';
import type { FormulaShape } from '../formulas/shape.js';
import type { SourceSheet } from '../source-sheet.js';
import { isUncalculated } from '../survey/scanned-facts.js';
import type { BlockWriter } from './block-writer.js';
import { copyBytes, writeDigits } from './bytes.js';
import type { DataFormulas } from './data-formulas.js';
import type { PartSheet } from './part-sheet.js';

const [LESS, GREATER, F, QUOTE, SPACE] = Buffer.from('<>f" ');
const SPANS = Buffer.from('span').readInt32LE();
const CLOSE_FORMULA = Buffer.from('</f>').readInt32LE();
const CLOSE_ROW = Buffer.from('row>').readInt32LE();
/** By how much a row's number and a string's index can grow in one cell. */
const GROWTH_PER_CELL = 16;
const ROW_DIGITS = 7;

/** The hot path: copies a data row's bytes into its part, changing only row numbers, string indexes and formulas. */
export class RowCopier {
  private bytes: Buffer | undefined;
  private view: DataView = new DataView(new ArrayBuffer(0));
  private readonly digits = new Uint8Array(8);
  private readonly digitWords = new DataView(this.digits.buffer);

  constructor(
    private readonly sheet: SourceSheet,
    private readonly formulas: DataFormulas,
  ) {}

  /** For a row that has cells. */
  copy(scanner: RowScanner, part: PartSheet, newRow: number): void {
    const { bytes, cellCount, rowEnd, refDigits, refEnd, type, formulaStart, formulaEnd } = scanner;
    if (bytes !== this.bytes) this.view = new DataView((this.bytes = bytes).buffer, bytes.byteOffset, bytes.length);
    const from = this.view;
    const { out } = part;
    const { strings } = part.book;
    const length = writeDigits(this.digits, 0, newRow);
    const low = this.digitWords.getInt32(0, true);
    const high = this.digitWords.getInt32(4, true);

    out.reserve(rowEnd - scanner.rowStart + (cellCount + 1) * GROWTH_PER_CELL);
    let to = out.view;
    let at = copyBytes(from, scanner.rowStart, scanner.rowStart + '<row r="'.length, to, out.used);
    to.setInt32(at, low, true);
    to.setInt32(at + 4, high, true);
    at += length;
    // Everything before this position has been copied or replaced.
    let copied = scanner.rowRefEnd;
    // `spans` is only a hint, and would have to be deflated for every row.
    if (bytes[copied + 1] === SPACE && from.getInt32(copied + 2, true) === SPANS && bytes[copied + 8] === QUOTE) {
      for (copied += '" spans="'.length; bytes[copied] !== QUOTE;) copied++;
    }

    for (let cell = 0; cell < cellCount; cell++) {
      at = copyBytes(from, copied, refDigits[cell], to, at);
      to.setInt32(at, low, true);
      to.setInt32(at + 4, high, true);
      at += length;
      copied = refEnd[cell];

      if (formulaEnd[cell] > formulaStart[cell]) {
        out.used = copyBytes(from, copied, formulaStart[cell], to, at);
        copied = formulaEnd[cell];
        this.writeFormula(scanner, cell, part, newRow);
        out.reserve(rowEnd - copied + (cellCount - cell) * GROWTH_PER_CELL);
        to = out.view;
        at = out.used;
      }
      if (type[cell] === CellType.SharedString) {
        at = copyBytes(from, copied, scanner.valueStart[cell], to, at);
        at = writeDigits(out.bytes, at, strings.indexOf(scanner.stringIndex[cell]));
        copied = scanner.valueEnd[cell];
      }
    }
    // The row may end the run, where there are no bytes to spare.
    at = copyBytes(from, copied, rowEnd - 4, to, at);
    to.setInt32(at, CLOSE_ROW, true);
    out.used = at + 4;
  }

  /** Writes nothing where the formula must become its value. */
  private writeFormula(scanner: RowScanner, cell: number, part: PartSheet, newRow: number): void {
    const { sheet, formulas } = this;
    const { row } = scanner;
    const column = scanner.column[cell];
    const shape = sheet.formulas.shapeAt(scanner, cell);
    const fills = sheet.formulas.filledArea;
    if (shape && (fills || (shape.namesOthers && part.renames))) {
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
  out.view.setInt32(at, CLOSE_FORMULA, true);
  out.used = at + 4;
}
