import type { ColumnSummary, Preview } from '#contract';
import { type Cell, columnLetters, isBlank, keyOf, type Row, type Sheet, shownText } from '#workbook';
import { dataRows } from './data-rows.js';
import { mapTable, type Reading } from './table-map.js';
import type { Role, Table, TableMap } from './table.js';

type PreviewRole = Preview['rows'][number]['role'];

const TOP_ROWS = 20;
const DATA_ROWS = 30;
const LAST_ROWS = 8;
const MARKED_RUNS = 20;
const MAX_COLUMNS_SHOWN = 100;
const MAX_TEXT_SHOWN = 120;
const COMMONEST_KEYS = 20;
/** A question should come at once, so a large sheet is read only this far. */
const CELLS_READ = 200_000;

const shortened = (shown: string): string =>
  shown.length > MAX_TEXT_SHOWN ? `${shown.slice(0, MAX_TEXT_SHOWN).toWellFormed()}…` : shown;

/** The reading that a question shows. It is the job's own, except that of a large sheet it covers only the top. */
export const glanceAt = (table: Table, reading: Reading = {}): Promise<TableMap> =>
  mapTable(table, { ...reading, mostCells: CELLS_READ });

const SHOWN_AS: Record<Exclude<Role, 'empty' | 'total' | 'note'>, PreviewRole> = {
  title: 'title',
  header: 'header',
  data: 'data',
  band: 'group',
  subtotal: 'group',
  furniture: 'skipped',
  other: 'doubtful',
  stray: 'doubtful',
};

function previewRoleOf({ roleOf, spans, body, headerTop, firstRow }: TableMap, row: number): PreviewRole {
  const role = roleOf(row);
  if (spans.has(row)) return 'group';
  if (role === 'title' && row >= headerTop) return 'header';
  if (role !== 'empty' && role !== 'total' && role !== 'note') return SHOWN_AS[role];
  if (row > body.bottom) return 'footer';
  return row >= body.top ? 'skipped' : row >= headerTop && row < firstRow ? 'header' : 'title';
}

/** The top of the sheet and of the table, the sheet's end, and the first of the other rows that are not data. */
function rowsToShow(table: TableMap): number[] {
  const { headerTop, firstRow, isPartial } = table;
  const runs = [...table.runs()];
  const end = runs.at(-1)?.bottom ?? 0;
  const marked = runs.filter(({ role, top }) => top > firstRow && role !== 'data' && role !== 'empty');
  const spans = [
    [1, TOP_ROWS],
    [headerTop - 2, headerTop + 5],
    [firstRow, firstRow + DATA_ROWS - 1],
    ...marked.slice(0, MARKED_RUNS).map(({ top, bottom }) => [top - 1, Math.min(bottom, top + 2)]),
    ...(isPartial ? [] : [[end - LAST_ROWS + 1, end]]),
  ];
  const numbers = spans.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at));
  return [...new Set(numbers)].filter((number) => number >= 1 && number <= end).sort((one, other) => one - other);
}

async function rowsAt(sheet: Sheet, numbers: readonly number[]): Promise<Map<number, Row>> {
  const wanted = new Set(numbers);
  const found = new Map<number, Row>();
  for await (const { rows } of sheet.rows()) {
    for (const row of rows) if (wanted.has(row.number)) found.set(row.number, row);
    if ((rows.at(-1)?.number ?? 0) >= (numbers.at(-1) ?? 0)) break;
  }
  return found;
}

/** The grid that a question shows, with each row marked as it was read. */
export async function previewOf(input: { sheets: readonly Sheet[] }, table: TableMap): Promise<Preview> {
  const { sheet } = table;
  const numbers = rowsToShow(table);
  const byNumber = await rowsAt(sheet, numbers);
  const { widthOf, hides, lookOf } = await sheet.layout();
  const width = Math.min(
    MAX_COLUMNS_SHOWN,
    Math.max(0, ...numbers.map((number) => byNumber.get(number)?.cells.length ?? 0)),
  );
  const columns = Array.from({ length: width }, (_, at) => at + 1);
  const isShown = new Set(numbers);
  return {
    sheet: sheet.name,
    sheets: input.sheets.filter(({ visible }) => visible).map(({ name }) => name),
    header_row: table.headerRow < table.headerTop ? null : table.headerRow,
    columns: columns.map((column) => ({
      letter: columnLetters(column),
      width: widthOf(column),
      ...(hides(column) && { hidden: true }),
    })),
    rows: numbers.map((row) => ({
      row,
      role: previewRoleOf(table, row),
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

/** Each column's commonest keys, over the data rows. A cell has the value above it if `repeatsAbove` says so. */
export async function summarizeColumns(
  table: TableMap,
  repeatsAbove: (key: string) => boolean = () => false,
): Promise<ColumnSummary[]> {
  const counted: Row[] = [];
  let above: Row['cells'] = [];
  const repeats = (cell: Cell | undefined): boolean =>
    (!cell || cell.type === 'text') && repeatsAbove(keyOf(shownText(cell)));
  for await (const { rows } of dataRows(table, ['data', 'band'])) {
    for (const { number, cells } of rows) {
      const isData = table.roleOf(number) === 'data';
      const length = Math.max(cells.length, above.length);
      above = Array.from({ length }, (_, at) =>
        repeats(cells[at]) || (!isData && isBlank(cells[at])) ? above[at] : cells[at],
      );
      if (isData) counted.push({ number, cells: above });
    }
  }
  const sampled = table.isPartial;
  const { hides } = await table.sheet.layout();

  return table.columns.map(({ column, value, letter, title, parent }) => {
    const counts = new Map<string, number>();
    for (const { cell, rows: count } of distinctCells(counted, column)) {
      const key = keyOf(shownText(cell));
      counts.set(key, (counts.get(key) ?? 0) + count);
    }
    const commonest = [...counts].sort(([, one], [, other]) => other - one).slice(0, COMMONEST_KEYS);
    const keys = commonest.map(([key, count]) => ({ key: shortened(key), rows: count }));
    const needsGroup = parent && value !== title;
    const hidden = hides(column) ? { hidden: true } : {};
    return {
      value,
      letter,
      title: needsGroup ? `${parent} ${title}` : title,
      ...hidden,
      distinct: counts.size,
      keys,
      sampled,
    };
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
