import { type Job, JobError, type SplitOptions, text } from '#contract';
import { openAsWorkbook, openInput } from '#workbook';
import { splitCsv } from './csv/index.js';
import { keyedTableOf } from './key-columns.js';
import { splitWorkbook } from './split-workbook.js';

export const splitJob: Job<SplitOptions> = {
  async run(options, context) {
    if (options.column && options.rows_per_file) throw new JobError('invalid_option', text('split_two_ways'));
    context.progress({ step: 'reading', phase: text('split_opening'), unit: 'bytes', done: 0, total: 0 });
    let input = await openInput(options, context);
    try {
      if (input.convertedFrom) context.warn(text('file_converted', { format: input.convertedFrom }));
      if (input.wasProtected) context.warn(text('password_removed'));
      if (input.format === 'csv') {
        // Its questions come before a conversion, which takes time.
        const keyed = await keyedTableOf(input, options);
        if (options.output !== 'sheets') return await splitCsv({ input, ...keyed, options, context });
        input = await openAsWorkbook(input, context);
      }
      return await splitWorkbook(input, await keyedTableOf(input, options), options, context);
    } finally {
      await input.close();
    }
  },
};
