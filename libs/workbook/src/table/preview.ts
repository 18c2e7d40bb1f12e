import type { ColumnSummary, Preview } from '#contract';
import { type Cell, isBlank, keyOf, type Row, shownText } from '../cells/cell.js';
import { columnLetters } from '../formula/references.js';
import type { Sheet } from '../input/sheet.js';
import { dataRows } from './data-rows.js';
import type { Table } from './table.js';
import { isTotalRow } from './totals.js';

const TOP_ROWS = 20;
const DATA_ROWS = 30;
const LAST_ROWS = 8;
const MAX_COLUMNS_SHOWN = 100;
const MAX_TEXT_SHOWN = 120;
const COMMONEST_KEYS = 20;
/** A question should come at once, so a large sheet is read only this far. */
const CELLS_READ = 200_000;

const shortened = (shown: string): string =>
  shown.length > MAX_TEXT_SHOWN ? `${shown.slice(0, MAX_TEXT_SHOWN).toWellFormed()}…` : shown;

/** The grid that a question shows. Rows after the table's `lastRow`, or else from a closing total on, are its footer. */
export async function previewOf(input: { sheets: readonly Sheet[] }, table: Table): Promise<Preview> {
  const { sheet, sample, headerTop, firstRow } = table;
  const ending = await lastRowsOf(sheet);
  const total = ending.findLast((row) => row.number > firstRow && isTotalRow(row));
  const lastRow = table.lastRow ?? (total ? total.number - 1 : Infinity);
  const byNumber = new Map([...sample, ...ending].map((row) => [row.number, row]));

  const end = Math.max(...byNumber.keys());
  const spans = [
    [1, TOP_ROWS],
    [headerTop - 2, headerTop + 5],
    [firstRow, firstRow + DATA_ROWS - 1],
    ...(ending.length > 0 ? [[Math.max(ending[0].number, end - TOP_ROWS), end]] : []),
  ];
  const numbers = [
    ...new Set(spans.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at))),
  ]
    .filter((number) => number >= 1 && number <= end)
    .sort((one, other) => one - other);

  const { widthOf, lookOf } = await sheet.layout();
  const width = Math.min(
    MAX_COLUMNS_SHOWN,
    Math.max(...numbers.map((number) => byNumber.get(number)?.cells.length ?? 0)),
  );
  const columns = Array.from({ length: width }, (_, at) => at + 1);
  const isShown = new Set(numbers);
  return {
    sheet: sheet.name,
    sheets: input.sheets.filter(({ visible }) => visible).map(({ name }) => name),
    header_row: table.headerRow,
    columns: columns.map((column) => ({ letter: columnLetters(column), width: widthOf(column) })),
    rows: numbers.map((row) => ({
      row,
      role: row < headerTop ? 'title' : row < firstRow ? 'header' : row <= lastRow ? 'data' : 'footer',
      cells: columns.map((column) => {
        const cell = byNumber.get(row)?.cells[column - 1];
        return { text: shortened(shownText(cell)), ...(cell && lookOf(cell)) };
      }),
    })),
    merges: (await sheet.merges())
      .filter(({ top, left }) => isShown.has(top) && left <= width)
      .slice(0, numbers.length * width),
  };
}

/** None for a sheet too large to read to its end now. */
async function lastRowsOf(sheet: Sheet): Promise<Row[]> {
  let last: Row[] = [];
  let cells = 0;
  for await (const { rows } of sheet.rows()) {
    for (const row of rows) cells += row.cells.length;
    if (cells > CELLS_READ) return [];
    last = [...last, ...rows].slice(-LAST_ROWS);
  }
  return last;
}

/** Each column's commonest keys. Total rows are not counted, and neither are the notes below the last of them. */
export async function summarizeColumns(table: Table): Promise<ColumnSummary[]> {
  const { rows, sampled } = await firstDataRows(table);
  const total = sampled || table.lastRow ? -1 : rows.findLastIndex(isTotalRow);
  const counted = (total > 0 && total >= rows.length - LAST_ROWS ? rows.slice(0, total) : rows).filter(
    (row) => !isTotalRow(row),
  );

  return table.columns.map(({ column, value, letter, title, parent }) => {
    const counts = new Map<string, number>();
    for (const { cell, rows: count } of distinctCells(counted, column)) {
      const key = keyOf(shownText(cell));
      counts.set(key, (counts.get(key) ?? 0) + count);
    }
    const commonest = [...counts].sort(([, one], [, other]) => other - one).slice(0, COMMONEST_KEYS);
    const keys = commonest.map(([key, count]) => ({ key: shortened(key), rows: count }));
    const needsGroup = parent && value !== title;
    return { value, letter, title: needsGroup ? `${parent} ${title}` : title, distinct: counts.size, keys, sampled };
  });
}

/** Formatting a number is slow, so equal cells are counted first. */
function distinctCells(rows: Row[], column: number): { cell: Cell | undefined; rows: number }[] {
  const byValue = new Map<unknown, { cell: Cell | undefined; rows: number }>();
  const distinct = [];
  for (const { cells } of rows) {
    const cell = cells[column - 1];
    let same = byValue.get(cell?.value);
    if (!same || same.cell?.style !== cell?.style) {
      distinct.push((same = { cell, rows: 0 }));
      byValue.set(cell?.value, same);
    }
    same.rows++;
  }
  return distinct;
}

async function firstDataRows(table: Table): Promise<{ rows: Row[]; sampled: boolean }> {
  const rows: Row[] = [];
  for await (const batch of dataRows(table)) {
    for (const row of batch.rows) {
      if (rows.length * table.columns.length > CELLS_READ) return { rows, sampled: true };
      if (!row.cells.every(isBlank)) rows.push(row);
    }
  }
  return { rows, sampled: false };
}
