import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { type DatabaseJobContext, type ExportOptions, type Job, type JobContext, text } from '#contract';
import { requireDataset } from '../schema/catalog.js';
import { type TableRow, writeTable } from '../workbooks/write-table.js';
import { historyTable } from './history-table.js';
import { type CountedTable, recordTable } from './record-table.js';

const ROWS_A_REPORT = 500;

async function* reported({ rows, total }: CountedTable, { progress, signal }: JobContext): AsyncGenerator<TableRow> {
  const report = (done: number): void => {
    signal.throwIfAborted();
    // Rows may have been added since they were counted.
    const steps = { done, total: Math.max(total, done) };
    progress({ step: 'writing', phase: text('export_writing', steps), unit: 'rows', ...steps });
  };
  let done = 0;
  for await (const row of rows) {
    if (done++ % ROWS_A_REPORT === 0) report(done - 1);
    yield row;
  }
  report(done);
}

export const exportJob: Job<ExportOptions, DatabaseJobContext> = {
  async run({ dataset, q, history = {} }, context) {
    const { database, language } = context;
    const table = dataset
      ? await recordTable(database, await requireDataset(database, dataset), q, language)
      : await historyTable(database, history, language);

    const file = { path: join(context.workFolder, 'export.xlsx'), name: `${dataset ?? 'history'}.xlsx` };
    const output = createWriteStream(file.path);
    try {
      const [rows] = await Promise.all([
        writeTable({ ...table, rows: reported(table, context) }, output),
        finished(output),
      ]);
      return { status: 'success', message: text('export_succeeded', { rows }), result: { rows }, file };
    } finally {
      output.destroy();
    }
  },
};
