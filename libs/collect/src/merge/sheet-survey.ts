/** The first pass of a merge over each sheet: its formulas, and what the answers would replace. */
import { type FormulaShape, isUncalculated, SheetFormulas } from '#split';
import { type Area, type Cell, type NumberFormat, type RowScanner, styleAt, type XlsxSheet } from '#workbook';
import type { AnswerValue } from '../answers.js';
import { outlineOf, type SheetOutline } from '../sheet-outline.js';
import { hasFormula } from './formula-xml.js';

/** An answer on its way into a cell. The survey fills in the rest. */
export interface Patch {
  readonly row: number;
  readonly column: number;
  /** A date is a serial of the 1900 system. */
  readonly value: AnswerValue;
  readonly isDate: boolean;
  readonly part: number;
  old?: Cell;
  style?: number;
  format?: NumberFormat;
  replacesFormula?: true;
}

/** By row, in the order of their columns. */
export type Patches = Map<number, Patch[]>;

export interface FormulaCell {
  readonly row: number;
  readonly column: number;
  /** Undefined where the formula cannot be read, as in a what-if table. */
  readonly shape: FormulaShape | undefined;
  /** The row numbers that the shape has in this cell. */
  readonly rows: readonly number[];
  readonly fills: Area | undefined;
  readonly hasResult: boolean;
}

export interface SurveyedOriginal {
  readonly sheet: XlsxSheet;
  /** Its name as formulas compare it. */
  readonly id: string;
  readonly layout: SheetOutline;
  readonly lastRow: number;
  readonly patches: Patches;
  /** Without those that answers replace. */
  readonly formulas: readonly FormulaCell[];
}

const NO_PATCHES: Patch[] = [];

export async function surveyOriginal(
  sheet: XlsxSheet,
  patches: Patches,
  onProgress: (bytesRead: number) => void,
): Promise<SurveyedOriginal> {
  const { workbook } = sheet;
  const [shapes, formulas] = [new SheetFormulas(), [] as FormulaCell[]];
  const columns = await sheet.headTree();
  let lastRow = 0;

  const noteFormulas = (scanner: RowScanner, own: readonly Patch[]): void => {
    for (let at = 0; at < scanner.cellCount; at++) {
      if (!hasFormula(scanner, at)) continue;
      const [shape, column] = [shapes.shapeAt(scanner, at), scanner.column[at]];
      const patch = own.find((each) => each.column === column);
      if (patch) patch.replacesFormula = true;
      else {
        const hasResult = !isUncalculated(scanner, at);
        formulas.push({
          row: scanner.row,
          column,
          shape,
          rows: shape ? [...shape.rows] : [],
          fills: shapes.filledArea,
          hasResult,
        });
      }
    }
  };
  const stream = await sheet.scan((scanner) => {
    const own = patches.get((lastRow = scanner.row)) ?? NO_PATCHES;
    for (const patch of own) {
      const at = scanner.find(patch.column);
      if (at >= 0) patch.old = workbook.cellAt(scanner, at);
      patch.style = styleAt(scanner, patch.column, columns);
      patch.format = workbook.styles.numberFormat(patch.style);
    }
    if (scanner.formulaCount > 0) noteFormulas(scanner, own);
  }, onProgress);
  const layout = await outlineOf(sheet, stream);
  return { sheet, id: sheet.name.toLowerCase(), layout, lastRow, patches, formulas };
}
