import { ask, type SplitOptions, text, type Text } from '#contract';
import {
  type Column,
  findColumns,
  findTable,
  plausibleTables,
  type Sheet,
  type XlsxSheet,
  type Input,
  previewOf,
  summarizeColumns,
  type Table,
  type TitleTest,
} from '#workbook';

/** A table, and the columns that it is split by. None with `rows_per_file`. */
export interface KeyedTable<Source extends Sheet = XlsxSheet> {
  table: Table<Source>;
  columns: Column[];
}

/** Tells these titles, whatever their letter case and spaces. That helps to find the header and its sheet. */
export const isOneOf =
  (names: readonly string[]): TitleTest =>
  (title) =>
    names.some((name) => findColumns({ columns: [{ column: 0, letter: '', title, value: title }] }, name).length > 0);

/** Finds what the options mean, and asks where that is not clear. */
export async function keyedTableOf<Source extends Input>(
  input: Source,
  options: SplitOptions,
): Promise<KeyedTable<Source['sheets'][number]>> {
  if (options.rows_per_file) return { table: await findTable(input, options), columns: [] };
  const names = [options.column ?? []].flat();
  // This question shows every sheet as a tab, so none about the sheet need come before it.
  if (names.length === 0) return askColumn(input, (await plausibleTables(input, options))[0], text('ask_column'));
  const table = await findTable(input, options, isOneOf(names));
  return { table, columns: await columnsNamed(input, table, names) };
}

async function columnsNamed(input: Input, table: Table, names: readonly string[]): Promise<Column[]> {
  const columns = new Map<number, Column>();
  for (const column of names) {
    const named = findColumns(table, column);
    // A summary beside the table often repeats the key's title.
    const inTable = named.filter((each) => table.left <= each.column && each.column <= table.right);
    const found = inTable.length > 0 ? inTable : named;
    if (found.length === 0)
      return askColumn(input, table, text('ask_column_missing', { column, sheet: table.sheet.name }));
    if (found.length > 1) return askColumn(input, table, text('ask_column_twice', { column }));
    columns.set(found[0].column, found[0]);
  }
  return [...columns.values()];
}

async function askColumn(input: Input, table: Table, prompt: Text): Promise<never> {
  const columns = await summarizeColumns(table);
  const choices = columns.map(({ value, letter, title, distinct, sampled }) => {
    const name = value === title ? title : `${letter} ${title}`.trim();
    return { value, label: text('choice_column', { title: name, values: distinct, sampled }) };
  });
  return ask({ option: 'column', prompt, choices, columns, preview: await previewOf(input, table) });
}
