import { text } from '#contract';
import { TableReader } from '#table';
import { shownText } from '#workbook';
import { Gathering, readingOf, type Survey } from '../survey/survey.js';
import type { CsvSplit } from './csv-split.js';
import { WideRows } from './wide-rows.js';

/** The first pass over a CSV. */
export async function surveyCsv(split: CsvSplit): Promise<Survey> {
  const { input, table, options, context } = split;
  const [sheet] = input.sheets;
  const reader = new TableReader(table, readingOf(options));
  const gathering = new Gathering(split, options, context.limits);
  const wideRows = new WideRows(table);
  const phase = text('split_reading', { sheet: sheet.name });

  for await (const { rows, bytesRead, bytesTotal } of sheet.rows()) {
    for (const row of rows) {
      reader.takeCells(row);
      wideRows.take(row);
      if (row.number < table.firstRow) continue;
      for (const key of gathering.all)
        key.ids.set(row.number, key.idOf(shownText(row.cells[reader.placeOf(key.source.column) - 1])));
    }
    gathering.checkSize();
    context.progress({ step: 'reading', phase, unit: 'bytes', done: bytesRead, total: bytesTotal });
    context.signal.throwIfAborted();
  }
  const survey = { ...reader.finish([], { groupTest: gathering.groupTest }), ...gathering.gathered };
  wideRows.checkKeys(survey);
  return survey;
}
