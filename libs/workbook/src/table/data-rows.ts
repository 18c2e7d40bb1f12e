import type { Cell, Row } from '../cells/cell.js';
import type { Area } from '../formula/references.js';
import type { RowBatch } from '../input/sheet.js';
import type { Table } from './table.js';

/**
 * The table's rows, from its first to its last or the sheet's end. A cell merged down counts for each row that it
 * covers. One merged across stays in its first column, so that a note over the whole width is not taken for data.
 */
export async function* dataRows({ sheet, firstRow, lastRow = Infinity }: Table): AsyncGenerator<RowBatch> {
  const merges = (await sheet.merges()).filter(({ top, bottom }) => bottom > top && top >= firstRow);
  const fillMerged = mergeFiller(merges);
  for await (const batch of sheet.rows()) {
    const rows = batch.rows.filter(({ number }) => number >= firstRow && number <= lastRow);
    if (merges.length > 0) rows.forEach(fillMerged);
    yield { ...batch, rows };
    if ((batch.rows.at(-1)?.number ?? 0) >= lastRow) return;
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
