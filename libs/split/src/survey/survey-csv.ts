import { type JobContext, type SplitOptions, text } from '#contract';
import { TableReader } from '#table';
import { type CsvInput, type Sheet, shownText } from '#workbook';
import type { KeyedTable } from './keyed-table.js';
import { type Remark, Remarks } from './remarks.js';
import { KeyColumns, rowReadingOf, type Survey } from './survey.js';
import { WideRows } from './wide-rows.js';

export interface CsvSplit extends KeyedTable<Sheet> {
  input: CsvInput;
  options: SplitOptions;
  context: JobContext;
}

export interface CsvSurvey extends Survey {
  remarks: readonly Remark[];
  holdsData: (column: number) => boolean;
}

/** The first pass over a CSV. */
export async function surveyCsv(split: CsvSplit): Promise<CsvSurvey> {
  const { input, table, options, context } = split;
  const [sheet] = input.sheets;
  const reader = new TableReader(table, rowReadingOf(options));
  const gathering = new KeyColumns(split, options, context.limits);
  const wideRows = new WideRows(table);
  const remarks = new Remarks(table);
  const phase = text('split_reading', { sheet: sheet.name });

  for await (const { rows, bytesRead, bytesTotal } of sheet.rows()) {
    for (const row of rows) {
      reader.takeCells(row);
      wideRows.take(row);
      if (row.number < table.firstRow) continue;
      for (let column = 1; column <= row.cells.length; column++) {
        const shown = row.cells[column - 1];
        if (shown && remarks.wants(row.number, column)) remarks.add({ row: row.number, column, shown });
      }
      for (const key of gathering.all)
        key.ids.set(row.number, key.idOf(shownText(row.cells[reader.placeOf(key.source.column) - 1])));
    }
    gathering.checkSize();
    context.progress({ step: 'reading', phase, unit: 'bytes', done: bytesRead, total: bytesTotal });
    context.signal.throwIfAborted();
  }
  const survey = { ...reader.finish([], { groupTest: gathering.groupTest }), ...gathering.gathered };
  wideRows.checkKeys(survey);
  const { cells, holdsData } = remarks.finish(survey);
  return { ...survey, remarks: cells, holdsData };
}
