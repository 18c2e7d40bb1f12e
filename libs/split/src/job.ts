import { type Job, JobError, type SplitOptions, text } from '#contract';
import { findTable, type Input, openAsWorkbook, openInput, plausibleTables, type Table } from '#workbook';
import { splitCsv } from './csv/index.js';
import { columnNames, isOneOf, keyColumnsOf } from './key-columns.js';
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
        const table = await tableOf(input, options);
        const columns = await keyColumnsOf(input, table, options);
        if (options.output !== 'sheets') return await splitCsv({ input, table, columns, options, context });
        input = await openAsWorkbook(input, context);
      }
      const table = await tableOf(input, options);
      return await splitWorkbook(
        input,
        { table, columns: await keyColumnsOf(input, table, options) },
        options,
        context,
      );
    } finally {
      await input.close();
    }
  },
};

/** The question about the column shows every sheet as a tab, so it need not be preceded by one about the sheet. */
async function tableOf<Source extends Input>(
  input: Source,
  options: SplitOptions,
): Promise<Table<Source['sheets'][number]>> {
  const names = columnNames(options);
  if (names.length === 0 && !options.rows_per_file) return (await plausibleTables(input, options))[0];
  return findTable(input, options, names.length > 0 ? isOneOf(names) : undefined);
}
