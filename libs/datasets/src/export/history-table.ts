import { type HistoryFilter, type Language, render, type Sql, text } from '#contract';
import { countHistory, type HistoryRow, readHistory } from '#platform/history/index';
import type { NewRow, NewValue } from '#workbook';
import { STYLES } from '../workbooks/styles.js';
import type { TableColumn } from '../workbooks/write-table.js';
import type { CountedTable } from './record-table.js';

const words = (width: number): Omit<TableColumn, 'title'> => ({ width, style: STYLES.text });
const FIGURE = { width: 12, style: STYLES.plain };
const MOMENT = { width: 20, style: STYLES.datetime };

/** In the order of the message `book_history_header`. */
const COLUMNS: [keyof HistoryRow, Omit<TableColumn, 'title'>][] = [
  ['task_id', words(38)],
  ['kind', words(10)],
  ['status', words(16)],
  ['created_by', words(18)],
  ['dataset', words(24)],
  ['file_name', words(32)],
  ['created_at', MOMENT],
  ['finished_at', MOMENT],
  ['waited_seconds', FIGURE],
  ['ran_seconds', FIGURE],
  ['attempts', FIGURE],
  ['total_rows', FIGURE],
  ['succeeded_rows', FIGURE],
  ['failed_rows', FIGURE],
  ['files', FIGURE],
  ['error_code', words(18)],
  ['message', words(80)],
];

export async function historyTable(sql: Sql, filter: HistoryFilter, language: Language): Promise<CountedTable> {
  const titles = render(text('book_history_header'), language).split('|');
  const cellsOf = (task: HistoryRow): NewValue[] =>
    COLUMNS.map(([name, column]) => {
      if (name === 'message') return task.message && render(task.message, language);
      return column === FIGURE && task[name] !== null ? Number(task[name]) : task[name];
    });

  async function* rows(): AsyncGenerator<NewRow[]> {
    for await (const tasks of readHistory(sql, filter)) yield tasks.map((task) => ({ values: cellsOf(task) }));
  }

  return {
    name: render(text('book_history'), language),
    columns: COLUMNS.map(([, column], index) => ({ ...column, title: titles[index] })),
    rows: rows(),
    total: await countHistory(sql, filter),
  };
}
