import { text } from '#contract';
import type { Plan } from '../plan/plan.js';
import type { Body } from '../survey/body.js';
import type { Span } from '../survey/row-log.js';
import type { ColumnSums } from './column-sums.js';
import type { Frame } from './frame.js';
import type { CsvSplit } from './index.js';

const NO_PART = -1;

interface Dealing {
  body: Body;
  plan: Plan;
  frame: Frame;
  sums: ColumnSums;
  write: (part: number, fields: string[]) => void;
}

/** The second pass: sends each data row to its part, and each subtotal after its group. */
export async function dealRows(
  { input, context }: CsvSplit,
  { body, plan, frame, sums, write }: Dealing,
): Promise<void> {
  const total = plan.parts.reduce((sum, { rows }) => sum + rows, 0);
  const phase = text('split_dealing', { rows: total, count: plan.parts.length, asSheets: false });
  let done = 0;

  for await (const { records, firstRow } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries()) {
      const row = firstRow + at;
      const part = plan.partOf(0, row);
      if (part !== NO_PART) {
        write(part, frame.ownFields(fields));
        sums.add(part, fields);
        done++;
        continue;
      }
      const span = body.subtotals.get(row);
      if (!span) continue;
      const owner = onlyPartIn(span, plan);
      if (owner === NO_PART) context.warn(text('csv_subtotals_dropped', { row }));
      else write(owner, frame.ownFields(fields));
    }
    context.progress({ step: 'splitting', phase, unit: 'rows', done, total });
    context.signal.throwIfAborted();
    if (firstRow + records.length > body.last) return;
  }
}

/** A subtotal over the rows of several parts is true of none of them. */
function onlyPartIn({ top, bottom }: Span, plan: Plan): number {
  let only = NO_PART;
  for (let row = top; row <= bottom; row++) {
    const part = plan.partOf(0, row);
    if (part === NO_PART) continue;
    if (only !== NO_PART && part !== only) return NO_PART;
    only = part;
  }
  return only;
}
