import { SheetFormulas } from '#split';
import {
  type CellStyles,
  columnLetters,
  type EditedCell,
  editedCell,
  type RowScanner,
  type StyleChange,
  type WorkbookEdit,
  writeEditedRow,
} from '#workbook';
import { cellRestWith, hasFormula, spelledOut, storedFormula } from './formula-xml.js';
import { type NewResult, storedValueOf } from './recalculation.js';
import type { Patch, SurveyedOriginal } from './sheet-survey.js';

const AS_TEXT: StyleChange = { quoted: true };
const AS_DATE = { day: { pattern: 'yyyy-mm-dd' }, moment: { pattern: 'yyyy-mm-dd hh:mm' }, time: { pattern: 'h:mm' } };
const DYNAMIC_ARRAY = / cm="\d+"/;

/** A cell keeps its style, unless that would show a date as a number, or let a text turn into a formula. */
export function styleChangeOf({ value, isDate, format }: Patch): StyleChange | undefined {
  if (typeof value === 'string') return /^[=+\-@]./.test(value) ? AS_TEXT : undefined;
  if (!isDate || typeof value !== 'number' || format?.isDate) return undefined;
  return value < 1 ? AS_DATE.time : Number.isInteger(value) ? AS_DATE.day : AS_DATE.moment;
}

export interface SheetWriting {
  edit: WorkbookEdit;
  /** Only where some answer needs a style of its own. */
  styles: CellStyles | undefined;
  results: ReadonlyMap<number, readonly NewResult[]> | undefined;
  onProgress: (bytesRead: number) => void;
}

/** Copies a sheet with its answers and the new results of its formulas. */
export function writeSheet(
  { sheet, patches }: SurveyedOriginal,
  { edit, styles, results, onProgress }: SheetWriting,
): Promise<void> {
  // The cell that an answer replaces may be the one that spells a formula out for others.
  const unshares = [...patches.values()].some((own) => own.some(({ replacesFormula }) => replacesFormula));
  const formulas = new SheetFormulas();

  const answered = (patch: Patch): EditedCell => {
    const [change, { style = 0 }] = [styleChangeOf(patch), patch];
    const own = change && styles ? styles.variantOf(style, change) : style;
    return editedCell(patch.row, patch.column, own, storedValueOf(patch, sheet.workbook));
  };

  const editsOf = (scanner: RowScanner): EditedCell[] => {
    const { row, column } = scanner;
    const edits = patches.get(row)?.map(answered) ?? [];
    const own = results?.get(row);
    if (!own && !(unshares && scanner.formulaCount > 0)) return edits;
    for (let at = 0; at < scanner.cellCount; at++) {
      const result = own?.find((each) => each.column === column[at]);
      if (!result && !(unshares && hasFormula(scanner, at))) continue;
      let formula = storedFormula(scanner, at);
      const isShared = unshares && /^<f[^>]* t="shared"/.test(formula);
      if (isShared) formula = spelledOut(scanner, at, formulas);
      if (edits.some((each) => each.column === column[at])) continue;
      if (result) {
        const tag = formula.includes('"array"')
          ? scanner.bytes.toString('latin1', scanner.refEnd[at], scanner.tagEnd[at])
          : '';
        edits.push(editedCell(row, column[at], scanner.style[at], result.value, formula, DYNAMIC_ARRAY.exec(tag)?.[0]));
      } else if (isShared) {
        edits.push({
          column: column[at],
          xml: `<c r="${columnLetters(column[at])}${row}${cellRestWith(scanner, at, formula)}`,
        });
      }
    }
    return edits.sort((one, other) => one.column - other.column);
  };

  return edit.rewriteSheet(sheet.entry.path, {
    row: (scanner, out) => writeEditedRow(scanner, editsOf(scanner), out),
    onProgress,
  });
}
