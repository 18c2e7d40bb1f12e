import {
  type Area,
  type Cell,
  CellType,
  type RowScanner,
  type RowValues,
  type RowView,
  type Token,
  type Workbook,
} from '#workbook';
import type { SheetFormulas } from './formulas/sheet-formulas.js';
import { ErrorValue, type Value } from './formulas/values.js';

export interface SourceFormula {
  /** Undefined where the formula cannot be read, as in a what-if table. */
  readonly tokens: Token[] | undefined;
  /** The cells that an array formula fills. */
  readonly fills?: Area;
  /** What has been written into it from a sheet that no part gets. */
  readonly borrows?: 'words' | 'figures';
}

export interface SourceCell {
  readonly row: number;
  readonly column: number;
  /** But for `r`. */
  readonly attributes: Partial<Record<string, string>>;
  /** Its `<v>` or `<is>` element, or the index of its shared string. */
  readonly stored: string | number;
  readonly value: Value;
  /** The value with its format. */
  readonly shown: Cell | undefined;
  readonly formula?: SourceFormula;
}

/** A row as objects. That is slower than copying its bytes, and only for the rows that need more than copying. */
export interface SourceRow {
  readonly row: number;
  /** Each with a space in front, but for `r` and `spans`. */
  readonly attributes: string;
  readonly cells: SourceCell[];
}

export const HIDDEN = / hidden="(?:1|true)"/;

export const isHiddenRow = (row: RowValues): boolean => HIDDEN.test(row.attributes());

/** A formula whose producer stored no result. One that gives "" has its result. */
export function isUncalculated(row: RowView, cell: number): boolean {
  if (row.formulaEnd[cell] === row.formulaStart[cell] || row.type[cell] !== CellType.Blank) return false;
  const { bytes, refEnd, tagEnd } = row.scanned();
  return !bytes.toString('latin1', refEnd[cell], tagEnd[cell]).includes(' t="str"');
}

export function valueAt(view: RowView, cell: number, workbook: Workbook): Value {
  const type = view.type[cell];
  if (type === CellType.Number) return view.number(cell);
  if (type === CellType.Blank) return view.formulaEnd[cell] > view.formulaStart[cell] ? '' : null;
  const shown = workbook.cellAt(view, cell);
  return shown?.type === 'error' ? new ErrorValue(shown.value) : (shown?.value ?? '');
}

export function sourceCellAt(
  scanner: RowScanner,
  cell: number,
  workbook: Workbook,
  formulas: SheetFormulas,
): SourceCell {
  const { bytes } = scanner;
  const type = scanner.type[cell];
  const tag = bytes.toString('utf8', scanner.refEnd[cell] + 1, scanner.tagEnd[cell]);
  const hasFormula = scanner.formulaEnd[cell] > scanner.formulaStart[cell];
  const isEmpty = bytes[scanner.tagEnd[cell] - 2] === 0x2f;
  const content = (): string =>
    isEmpty ? '' : bytes.toString('utf8', scanner.formulaEnd[cell], scanner.cellEnd[cell] - 4);
  return {
    row: scanner.row,
    column: scanner.column[cell],
    attributes: Object.fromEntries(
      Array.from(tag.matchAll(/([^\s=]+)="([^"]*)"/g), ([, name, value]) => [name, value]),
    ),
    stored: type === CellType.SharedString ? scanner.stringIndex[cell] : content().trim(),
    value: valueAt(scanner, cell, workbook),
    shown: workbook.cellAt(scanner, cell),
    formula: hasFormula
      ? { tokens: formulas.shapeAt(scanner, cell)?.currentTokens(), fills: formulas.filledArea }
      : undefined,
  };
}

export function sourceRowAt(
  scanner: RowScanner,
  workbook: Workbook,
  formulas: SheetFormulas,
  wants: (column: number) => boolean = () => true,
): SourceRow {
  const cells: SourceCell[] = [];
  for (let cell = 0; cell < scanner.cellCount; cell++) {
    if (wants(scanner.column[cell])) cells.push(sourceCellAt(scanner, cell, workbook, formulas));
  }
  return { row: scanner.row, attributes: scanner.attributes(), cells };
}

/** It shows something, or would once it is calculated. */
export const isFilled = ({ value, formula }: SourceCell): boolean =>
  typeof value === 'string' ? value.trim() !== '' || !!formula : value !== null;
