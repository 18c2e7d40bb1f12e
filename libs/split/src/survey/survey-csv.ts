import { type JobContext, type SplitOptions, text } from '#contract';
import { TableReader } from '#table';
import { type CsvInput, shownText } from '#workbook';
import { checkSomeColumnStays, droppedColumns, keyedTableOf } from './keyed-table.js';
import { type Remark, Remarks } from './remarks.js';
import { KeyColumns, rowReadingOf, type Survey } from './survey.js';
import { WideRows } from './wide-rows.js';

export interface CsvSurvey extends Survey {
  readonly input: CsvInput;
  readonly remarks: readonly Remark[];
  readonly holdsData: (column: number) => boolean;
  /** The columns that have any cell below the header. */
  readonly filled: readonly number[];
  /** The columns that `drop_columns` names. */
  readonly dropped: readonly number[];
}

/** The first stage for a CSV: one pass over it. */
export async function surveyCsv(input: CsvInput, options: SplitOptions, context: JobContext): Promise<CsvSurvey> {
  const keyed = await keyedTableOf(input, options);
  const { table } = keyed;
  const [dropped] = droppedColumns([{ ...table, withheld: keyed.withheld }], options);
  checkSomeColumnStays(table, dropped);
  const [sheet] = input.sheets;
  const reader = new TableReader(table, rowReadingOf(options));
  const gathering = new KeyColumns(keyed, options, context.limits);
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
  return { ...survey, input, remarks: cells, holdsData, filled: remarks.filled, dropped };
}
