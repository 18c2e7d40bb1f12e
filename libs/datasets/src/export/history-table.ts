import {
  ERROR_NAMES,
  type HistoryFilter,
  KIND_NAMES,
  type Language,
  render,
  type Sql,
  STATUS_NAMES,
  text,
  type Wording,
} from '#contract';
import { countHistory, type HistoryRow, readHistory } from '#platform/history/index';
import type { NewRow, NewValue } from '#workbook';
import { listDatasets } from '../schema/catalog.js';
import { describeDataset } from '../schema/definition.js';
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
  ['status', words(18)],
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
  ['error_code', words(22)],
  ['message', words(80)],
];

/** By column, the words that the page has for its codes. */
async function wordsForCodes(sql: Sql, language: Language): Promise<Partial<Record<string, Map<unknown, string>>>> {
  const inLanguage = (names: Record<string, Wording>): Map<string, string> =>
    new Map(Object.entries(names).map(([code, name]) => [code, name[language]]));
  const datasets = await listDatasets(sql);
  return {
    kind: inLanguage(KIND_NAMES),
    status: inLanguage(STATUS_NAMES),
    error_code: inLanguage(ERROR_NAMES),
    dataset: new Map(datasets.map((dataset) => [dataset.name, describeDataset(dataset, language).title])),
  };
}

/** `except` is the export itself. */
export async function historyTable(
  sql: Sql,
  filter: HistoryFilter & { except: string },
  language: Language,
): Promise<CountedTable> {
  const wordsFor = await wordsForCodes(sql, language);
  const titles = render(text('book_history_header'), language).split('|');
  const cellsOf = (task: HistoryRow): NewValue[] =>
    COLUMNS.map(([name, column]) => {
      if (name === 'message') return task.message && render(task.message, language);
      return column === FIGURE && task[name] !== null
        ? Number(task[name])
        : (wordsFor[name]?.get(task[name]) ?? task[name]);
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
