import { type DatabaseJobContext, type Job, JobError, type SampleOptions, text } from '#contract';
import { dataRows, findTable, isBlank, isTotalRow, openInput, type Row, type Table } from '#workbook';
import { note } from '../ledger/ledger.js';
import { propose } from './propose.js';

const SAMPLE_ROWS = 1000;

async function firstRows(table: Table): Promise<Row[]> {
  const sample: Row[] = [];
  for await (const { rows } of dataRows(table)) {
    for (const row of rows) {
      if (!row.cells.every(isBlank) && !isTotalRow(row) && sample.push(row) === SAMPLE_ROWS) return sample;
    }
  }
  return sample;
}

/** Proposes a dataset's schema from a spreadsheet. */
export const sampleJob: Job<SampleOptions, DatabaseJobContext> = {
  async run(options, context) {
    context.progress({ step: 'reading', phase: text('import_opening'), unit: 'bytes', done: 0, total: 0 });
    const input = await openInput(options, context);
    try {
      const table = await findTable(input, options);
      if (table.columns.every(({ title }) => title === '')) throw new JobError('no_data_rows', text('import_no_rows'));
      const rows = await firstRows(table);
      const proposal = propose(table.columns, rows);
      const result = { fields: proposal.schema.fields.length, rows: rows.length };
      await context.commit(async (sql) => {
        await note(sql, context.task.id, 'proposal', proposal);
        return { result, state: null };
      });
      return { status: 'success', message: text('sample_succeeded', result), result };
    } finally {
      await input.close();
    }
  },
};
