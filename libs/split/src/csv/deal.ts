import { text } from '#contract';
import type { TableMap } from '#table';
import type { Destination } from '../output/destination.js';
import type { Plan } from '../plan/plan.js';
import type { ColumnSums } from './column-sums.js';
import type { CsvSplit } from './csv-split.js';
import type { Frame } from './frame.js';

const NO_PART = -1;

interface Dealing {
  table: TableMap;
  /** By band or subtotal: the parts that have rows of its group. */
  groupRows: ReadonlyMap<number, readonly number[]>;
  plan: Plan;
  destination: Destination;
  frame: Frame;
  sums: ColumnSums;
  write: (part: number, fields: string[]) => void;
}

/** The second pass: sends each data row to its part, and each band and subtotal with its group. */
export async function dealRows(
  { input, context }: CsvSplit,
  { table, groupRows, plan, destination, frame, sums, write }: Dealing,
): Promise<void> {
  const { phase, rows: total, wants } = destination;
  let done = 0;

  for await (const { records, firstRow } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries()) {
      const row = firstRow + at;
      const part = plan.partOf(0, row);
      if (part !== NO_PART) {
        sums.add(part, fields);
        if (!wants(part)) continue;
        write(part, frame.ownFields(row, fields));
        done++;
        continue;
      }
      const owners = row < table.body.top ? [] : (groupRows.get(row) ?? []);
      // A subtotal over the rows of several parts is true of none of them.
      if (owners.length > 1 && table.roleOf(row) === 'subtotal') context.warn(text('csv_subtotals_dropped', { row }));
      else for (const owner of owners) write(owner, frame.ownFields(row, fields));
    }
    context.progress({ step: 'splitting', phase, unit: 'rows', done, total });
    context.signal.throwIfAborted();
    if (firstRow + records.length > table.body.bottom) return;
  }
}
