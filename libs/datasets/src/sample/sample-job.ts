import { type DatabaseJobContext, type Job, type SampleOptions, text } from '#contract';
import { type Column, confirmHeader, dataRows, findTable, glanceAt, type Table } from '#table';
import { isBlank, openInput, type Row } from '#workbook';
import { note } from '../ledger/ledger.js';
import { propose } from './propose.js';

const SAMPLE_ROWS = 1000;

async function firstRows(table: Table): Promise<Row[]> {
  const sample: Row[] = [];
  for await (const { rows } of dataRows(await glanceAt(table))) {
    for (const row of rows) {
      if (!row.cells.every(isBlank) && sample.push(row) === SAMPLE_ROWS) return sample;
    }
  }
  return sample;
}

/** Without a header, columns go by their letters. */
const titled = ({ columns, headerTop, headerRow }: Table): readonly Column[] =>
  headerRow < headerTop ? columns.map((column) => ({ ...column, title: column.letter })) : columns;

/** Proposes a dataset's schema from a spreadsheet. */
export const sampleJob: Job<SampleOptions, DatabaseJobContext> = {
  async run(options, context) {
    context.progress({ step: 'reading', phase: text('import_opening'), unit: 'bytes', done: 0, total: 0 });
    const input = await openInput(options, context);
    try {
      const table = await findTable(input, options);
      await confirmHeader(input, table, options);
      const rows = await firstRows(table);
      const proposal = propose(titled(table), rows);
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
