import type { SplitOptions } from '#contract';
import { findColumns } from '#table';
import type { NameBook } from '../source/formulas/reads.js';
import type { FormulaUse } from '../survey/cell-log.js';
import type { SurveyedTable } from '../survey/survey-workbook.js';

/** Whether a formula reads any of these columns of its own sheet. */
export const readsColumns = (use: FormulaUse, columns: readonly number[], sheet: string, names: NameBook): boolean =>
  use.tokens.some((token) =>
    names
      .readsOf([token], sheet, use.top)
      ?.areas.some(
        ({ sheet: read, area }) =>
          read === sheet && columns.some((column) => area.left <= column && column <= area.right),
      ),
  );

/**
 * The data rows' formulas that wait for input: they read a column that is empty or named in `fill_in`, also by way of
 * other formulas. Nobody fills in a column that is `unseen`.
 */
export function waitingFormulas(
  { table, log, id, holdsData }: SurveyedTable,
  names: NameBook,
  { fill_in }: SplitOptions,
  unseen: readonly number[] = [],
): FormulaUse[] {
  const empty = table.columns.filter(({ column }) => table.facts.has(column) && !holdsData(column));
  const asked = [fill_in ?? []].flat().flatMap((name) => findColumns(table, name));
  const uses = log.formulaUses.filter(({ top }) => table.roleOf(top) === 'data');
  const waiting = new Set<FormulaUse>();
  let inputs = [...empty, ...asked].map(({ column }) => column).filter((column) => !unseen.includes(column));
  while (inputs.length > 0) {
    const columns = inputs;
    const found = uses.filter((use) => !waiting.has(use) && readsColumns(use, columns, id, names));
    for (const use of found) waiting.add(use);
    inputs = [...new Set(found.map(({ column }) => column))];
  }
  return uses.filter((use) => waiting.has(use));
}
