/** A look-up into a sheet that loses rows stays right wherever the row that it finds goes to the same part. */
import type { Span } from '#table';
import { exactLookupsIn, idOfLookup } from '../source/formulas/lookups.js';
import type { NameBook } from '../source/formulas/reads.js';
import { folded, type Value } from '../source/formulas/values.js';
import { PerRow } from '../survey/per-row.js';
import type { SurveyedSheet, SurveyedTable } from '../survey/survey-workbook.js';

/** In place of a row, for a value with wildcards. A value that is nowhere has 0. */
export const UNSURE = -1;
/** Each takes a pass over both sheets. */
const MOST_LOOKUPS = 16;

/** By `idOfLookup`: for each data row, the row that it finds in the source. */
export type RowsFound = ReadonlyMap<string, PerRow>;

/** Visits the filled cells of a column. */
export function readColumn(
  { layout, workbook }: SurveyedSheet,
  column: number,
  { top, bottom }: Span,
  visit: (value: Value, row: number) => void,
): Promise<void> {
  return layout.eachRow({ top, bottom, columns: (each) => each === column }, (row) => {
    const at = row.find(column);
    const cell = at < 0 ? undefined : workbook.cellAt(row, at);
    if (cell && cell.type !== 'error') visit(folded(cell.value), row.row);
  });
}

/** `narrowed` are the sheets of which a part has only some rows. */
export async function followLookups(
  sheet: SurveyedTable,
  narrowed: readonly SurveyedSheet[],
  names: NameBook,
): Promise<RowsFound> {
  const found = new Map<string, PerRow>();
  const uses = narrowed.length > 1 ? sheet.log.formulaUses : [];
  for (const lookup of uses.flatMap(({ tokens, top }) => exactLookupsIn(tokens, sheet.id, top, names))) {
    const { area, sheet: id } = lookup.searched;
    const target = narrowed.find((each) => each.id === id);
    if (!target || found.has(idOfLookup(lookup)) || found.size >= MOST_LOOKUPS) continue;
    const [firstRows, rows] = [new Map<Value, number>(), new PerRow()];
    await readColumn(target, area.left, area, (value, row) => firstRows.has(value) || firstRows.set(value, row));
    await readColumn(sheet, lookup.column, sheet.table.body, (value, row) =>
      rows.set(row, typeof value === 'string' && /[*?~]/.test(value) ? UNSURE : (firstRows.get(value) ?? 0)),
    );
    found.set(idOfLookup(lookup), rows);
  }
  return found;
}
