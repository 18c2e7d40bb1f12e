import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type DatabaseJobContext, type ExportOptions, type Job, text } from '#contract';
import type { NewRow } from '#workbook';
import { requireDataset } from '../schema/catalog.js';
import { withHeaders } from '../schema/definition.js';
import { workbookName } from '../workbooks/styles.js';
import { tableChunks } from '../workbooks/write-table.js';
import { historyTable } from './history-table.js';
import { recordTable } from './record-table.js';

export const exportJob: Job<ExportOptions, DatabaseJobContext> = {
  async run({ dataset, q, headers, history = {} }, { task, database, language, workFolder, progress, signal }) {
    const table = dataset
      ? await recordTable(
          database,
          withHeaders(await requireDataset(database, dataset), headers, language),
          q,
          language,
        )
      : await historyTable(database, { ...history, except: task.id }, language);

    let rows = 0;
    const report = (): void => {
      signal.throwIfAborted();
      // Rows may have been added since they were counted.
      const steps = { done: rows, total: Math.max(table.total, rows) };
      progress({ step: 'writing', phase: text('export_writing', steps), unit: 'rows', ...steps });
    };
    async function* reported(): AsyncGenerator<NewRow[]> {
      report();
      for await (const batch of table.rows) {
        yield batch;
        rows += batch.length;
        report();
      }
    }

    // Sweden writes a day as 2021-03-04.
    const file = {
      path: join(workFolder, 'export.xlsx'),
      name: workbookName(table.name, new Date().toLocaleDateString('sv')),
    };
    await writeFile(file.path, tableChunks({ ...table, rows: reported() }, join(workFolder, 'blocks')));
    return { status: 'success', message: text('export_succeeded', { rows }), result: { rows }, file };
  },
};
