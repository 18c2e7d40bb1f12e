/**
 * The last stage of a workbook's split. A second pass over each sheet *deals* the rows of its *body* out to the parts,
 * where they are deflated as they come. Then each part is packed: its *frame*, which is all that lies above and below
 * the body, is written around its rows, with the totals worked out over them.
 */
import { join } from 'node:path';
import type { JobContext } from '#contract';
import { JobLine, LAST_ROW } from '#workbook';
import type { Calculation } from '../calc/calculation.js';
import type { Destination, SplitOutcome } from '../plan/destination.js';
import type { WorkbookPlan } from '../plan/plan-workbook.js';
import type { Packer } from './packer.js';
import { type Deal, Dealer } from './rows/dealer.js';
import { openOutputs } from './rows/outputs.js';
import { PartAssembler } from './rows/part-assembler.js';
import { Spill } from './rows/spill.js';

export async function writeParts(
  plan: WorkbookPlan,
  packer: Packer,
  calculation: Calculation,
  destination: Destination,
  context: JobContext,
): Promise<SplitOutcome> {
  const { phase, rows, wants } = destination;
  const report = (done: number): void =>
    context.progress({ step: 'splitting', phase, unit: 'rows', done, total: rows });
  report(0);

  const spill = new Spill(join(context.workFolder, 'blocks'));
  try {
    const { outputs, deals } = openOutputs(plan, packer, calculation, spill);
    await dealRows(
      deals.map((deal) => onlyWanted(deal, wants)),
      spill,
      report,
    );
    const files = new PartAssembler(plan.workbook, packer, calculation.verdicts);
    const sheetsOf = (shown: number): string[] =>
      plan.books[0].flatMap(({ part = shown, name }) => (part === shown ? name : []));
    const contentOf = (index: number): Promise<Iterable<Uint8Array>> => files.contentOf(index, outputs[index]);
    return await destination.take(plan.asSheets ? { contentOf, sheetsOf } : { contentOf });
  } finally {
    await spill.close();
  }
}

const onlyWanted = (deal: Deal, wants: Destination['wants']): Deal =>
  deal.source.isCommon ? deal : { ...deal, parts: deal.parts.map((sheet, part) => (wants(part) ? sheet : undefined)) };

async function dealRows(deals: readonly Deal[], spill: Spill, report: (done: number) => void): Promise<void> {
  let done = 0;
  for (const { source } of deals) source.runs.forgetValues();
  for (const deal of deals) {
    const dealer = new Dealer(deal);
    await dealer.readAhead();
    await JobLine.run((line) =>
      deal.source.runs.passOverIndexed(deal.span, async (rows) => {
        await dealer.dealRun(rows, line);
        report(done + dealer.dataRows);
        spill.check();
      }),
    );
    deal.source.values.passed(LAST_ROW);
    done += dealer.dataRows;
    // The next sheet's writers need the buffers.
    if (deal !== deals.at(-1)) for (const part of deal.parts) part?.out.flush();
  }
  await spill.drain();
}
