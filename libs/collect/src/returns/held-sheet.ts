import { isRowId, JobError, MOST_FORM_CELLS, text } from '#contract';
import { SheetFormulas } from '#split';
import { cellsOf, type Row, type Sheet, shownText, visibleText, XlsxSheet } from '#workbook';
import { hasFormula, storedFormula } from '../merge/formula-xml.js';

const MOST_CELLS = 1.5 * MOST_FORM_CELLS;

/** A sheet whose rows are all in memory. */
export interface HeldSheet {
  name: string;
  rows: Row[];
  /** The column with the most row ids, or 0. */
  idColumn: number;
}

export const idIn = ({ cells }: Row, column: number): string => visibleText(shownText(cells[column - 1]));

/** Every formula is spelled out, also a shared one and one that shows nothing, so that it can be told whose it is. */
async function eachRow(sheet: Sheet, take: (row: Row) => void): Promise<void> {
  if (!(sheet instanceof XlsxSheet)) {
    for await (const { rows } of sheet.rows()) rows.forEach(take);
    return;
  }
  const shared = new SheetFormulas();
  await sheet.scan((scanner) => {
    const cells = cellsOf(scanner, sheet.workbook);
    for (let at = 0; scanner.formulaCount > 0 && at < scanner.cellCount; at++) {
      if (!hasFormula(scanner, at)) continue;
      const shape = storedFormula(scanner, at).includes('"shared"') ? shared.shapeAt(scanner, at) : undefined;
      const spelled = shape?.currentTokens().map((token) => token.text);
      const cell = (cells[scanner.column[at] - 1] ??= { type: 'text', value: '' });
      cell.formula = spelled?.join('') ?? scanner.formulaText(at);
    }
    if (cells.length > 0) take({ number: scanner.row, cells });
  });
}

export async function hold(sheets: readonly Sheet[], signal: AbortSignal): Promise<HeldSheet[]> {
  const held: HeldSheet[] = [];
  let cells = 0;
  for (const sheet of sheets) {
    const rows: Row[] = [];
    await eachRow(sheet, (row) => {
      cells += rows[rows.push(row) - 1].cells.length;
      if (cells > MOST_CELLS) throw new JobError('limit_exceeded', text('return_too_large', { cells: MOST_CELLS }));
      signal.throwIfAborted();
    });
    held.push({ name: sheet.name, rows, idColumn: idColumnOf(rows) });
  }
  return held;
}

function idColumnOf(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) {
    for (let at = 0; at < cells.length; at++) {
      const value = cells[at]?.value;
      if (typeof value === 'string' && isRowId(value.trim())) counts.set(at + 1, (counts.get(at + 1) ?? 0) + 1);
    }
  }
  // A part that is split again to be filled in has two such columns, and the later one is the later round's.
  return [...counts].sort(([one, few], [other, many]) => many - few || other - one).at(0)?.[0] ?? 0;
}
