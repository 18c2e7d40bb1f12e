import type { Area, Cell, Row, RowBatch } from '#workbook';
import type { Role, TableMap } from './table.js';

/**
 * The table's data rows, or those of other roles. A cell merged down counts for each row that it covers. One merged
 * across stays in its first column.
 */
export async function* dataRows(
  table: Pick<TableMap, 'sheet' | 'firstRow' | 'lastRow' | 'roleOf' | 'runs'>,
  roles: readonly Role[] = ['data'],
): AsyncGenerator<RowBatch> {
  const { sheet, firstRow, roleOf } = table;
  let last = 0;
  for (const { role, bottom } of table.runs()) if (roles.includes(role)) last = bottom;
  last = Math.min(last, table.lastRow ?? last);
  const merges = (await sheet.merges()).filter(({ top, bottom }) => bottom > top && top >= firstRow);
  const fillMerged = mergeFiller(merges);
  for await (const batch of sheet.rows()) {
    const rows = batch.rows.filter(({ number }) => number >= firstRow && number <= last);
    if (merges.length > 0) rows.forEach(fillMerged);
    yield { ...batch, rows: rows.filter(({ number }) => roles.includes(roleOf(number))) };
    if ((batch.rows.at(-1)?.number ?? 0) >= last) return;
  }
}

/** Takes rows in order. */
function mergeFiller(merges: Area[]): (row: Row) => void {
  const waiting = merges.toSorted((one, other) => other.top - one.top);
  const openByColumn = new Map<number, { bottom: number; cell: Cell }>();
  return ({ number, cells }) => {
    for (let next = waiting.at(-1); next && next.top <= number; next = waiting.at(-1)) {
      waiting.pop();
      const cell = next.top === number && cells[next.left - 1];
      if (cell) openByColumn.set(next.left, { bottom: next.bottom, cell });
    }
    for (const [column, { bottom, cell }] of openByColumn) {
      if (bottom < number) openByColumn.delete(column);
      else {
        while (cells.length < column) cells.push(undefined);
        cells[column - 1] = cell;
      }
    }
  };
}
