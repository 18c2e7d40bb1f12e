/** Settles which formulas each part works out anew. They are worked out while its rows are written. */
import { type JobContext, text } from '#contract';
import { formatCellRef } from '#workbook';
import type { FramedSheet } from '../plan/frame.js';
import { nameOfPivot } from '../plan/summaries/plan-summary.js';
import type { Verdicts } from '../privacy/gate.js';
import type { JudgedSheet, Judgement } from '../privacy/judge-workbook.js';
import { cellKey } from '../privacy/outer-cells.js';
import { Figures } from '../privacy/workbook/figures.js';
import type { SourceCell } from '../source/source-row.js';
import type { SurveyedPivot } from '../survey/survey-summary.js';
import { ColumnValues } from './column-values.js';

type CellWarning =
  'formulas_frozen' | 'formulas_without_values' | 'figures_emptied' | 'figures_summed' | 'figures_pending';

export interface CalculatedSheet extends JudgedSheet {
  /** Takes the data that totals read, as the rows are dealt. */
  readonly values: ColumnValues;
  /** Tells the user of the first such cell on the sheet. */
  readonly warnAt: (code: CellWarning, row: number, column: number) => void;
  /** Tells the user that some part lacks a pivot table which others may have. */
  readonly warnOfPivot: (pivot: SurveyedPivot) => void;
}

export interface Calculation {
  readonly verdicts: Verdicts;
  readonly figures: Figures;
  /** What became of a sheet of the plan. */
  readonly sheetOf: (planned: FramedSheet) => CalculatedSheet;
}

export function prepareCalculation({ verdicts, sheets: judged, names }: Judgement, { warn }: JobContext): Calculation {
  const sheets = judged.map((sheet) => calculatedSheetOf(sheet, warn));
  const byTab: CalculatedSheet[] = [];
  for (const each of sheets) byTab[each.sheet.entry.index] = each;
  const sheetOf: Calculation['sheetOf'] = ({ sheet }) => byTab[sheet.entry.index];

  // A formula may have lost a cell or a name that it reads.
  const isChanged = (sheet: FramedSheet, { row, column }: SourceCell): boolean => {
    const item = sheetOf(sheet).items?.cells.get(cellKey(row, column));
    return !!item && (!!item.shownIn || !verdicts.admitsEverywhere(item));
  };
  const onRead = (sheet: FramedSheet, column: number): void => sheetOf(sheet).values.want(column, sheet.runs.lastRow);
  for (const { recipe } of sheets.flatMap(({ summary }) => summary?.pivots ?? [])) {
    const { sheet: id, area } = recipe?.cache.source ?? {};
    const source = sheets.find((sheet) => sheet.id === id && (sheet.isCommon || sheet.table));
    for (let column = area?.left ?? 1; source && area && column <= area.right; column++) onRead(source, column);
  }
  return { verdicts, figures: new Figures(sheets, names, isChanged, onRead), sheetOf };
}

function calculatedSheetOf(sheet: JudgedSheet, warn: JobContext['warn']): CalculatedSheet {
  const values = new ColumnValues();
  for (const column of sheet.columnsRead) values.want(column, sheet.runs.lastRow);
  const warned = new Set<CellWarning>();
  const warnAt: CalculatedSheet['warnAt'] = (code, row, column) => {
    if (warned.has(code)) return;
    warned.add(code);
    warn(text(code, { cell: `${sheet.name}!${formatCellRef(row, column)}` }));
  };
  const warnOfPivot: CalculatedSheet['warnOfPivot'] = (pivot) =>
    warn(text('pivot_not_refilled', { pivot: nameOfPivot(pivot, sheet.name) }));
  return { ...sheet, values, warnAt, warnOfPivot };
}
