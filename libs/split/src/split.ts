import { type Job, type JobContext, JobError, type Question, type SplitOptions, text } from '#contract';
import { openAsWorkbook, openInput } from '#workbook';
import type { Decision } from './decision.js';
import { resultZipOf } from './output/result-zip.js';
import { reviewOf } from './output/review.js';
import type { Destination, SplitOutcome } from './plan/destination.js';
import type { Plan } from './plan/plan.js';
import { reportDoubts } from './privacy/report.js';
import { decideCsv } from './split-csv.js';
import { decideWorkbook } from './split-workbook.js';
import { keyedTableOf } from './survey/keyed-table.js';

/** `aids` are what a review shows beside the part. */
const destinationOf = (
  plan: Plan,
  aids: Pick<Question, 'items' | 'hidden_columns'>,
  options: SplitOptions,
  context: JobContext,
): Destination =>
  options.review && !options.confirm ? reviewOf(plan, aids, options, context) : resultZipOf(plan, context);

const ITEMS_IN_REVIEW = 500;

function carryOut(decision: Decision, options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
  const { plan, items, hiddenColumns } = decision;
  reportDoubts(items, context.warn);
  const aids = { items: items.slice(0, ITEMS_IN_REVIEW), hidden_columns: hiddenColumns };
  return decision.write(destinationOf(plan, aids, options, context));
}

export const splitJob = {
  async run(options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
    if (options.column && options.rows_per_file) throw new JobError('invalid_option', text('split_two_ways'));
    context.progress({ step: 'reading', phase: text('split_opening'), unit: 'bytes', done: 0, total: 0 });
    let input = await openInput(options, context);
    try {
      if (input.convertedFrom) context.warn(text('file_converted', { format: input.convertedFrom }));
      if (input.wasProtected) context.warn(text('password_removed'));
      if (input.format === 'csv') {
        // Its questions come before a conversion, which takes time.
        const keyed = await keyedTableOf(input, options);
        if (options.output !== 'sheets')
          return await carryOut(await decideCsv({ input, ...keyed, options, context }), options, context);
        input = await openAsWorkbook(input, context);
      }
      const decision = await decideWorkbook(input, await keyedTableOf(input, options), options, context);
      return await carryOut(decision, options, context);
    } finally {
      await input.close();
    }
  },
} satisfies Job<SplitOptions>;
