import { ask, type SplitOptions, text, type Text } from '#contract';
import {
  type Column,
  findColumns,
  type Input,
  previewOf,
  summarizeColumns,
  type Table,
  type TitleTest,
} from '#workbook';

export const columnNames = ({ column }: SplitOptions): string[] => [column ?? []].flat();

/** Tells these titles, whatever their letter case and spaces. That helps to find the header and its sheet. */
export const isOneOf =
  (names: readonly string[]): TitleTest =>
  (title) =>
    names.some((name) => findColumns({ columns: [{ column: 0, letter: '', title, value: title }] }, name).length > 0);

/** The columns to split by; none with `rows_per_file`. Asks unless each name means exactly one. */
export async function keyColumnsOf(input: Input, table: Table, options: SplitOptions): Promise<Column[]> {
  if (options.rows_per_file) return [];
  const names = columnNames(options);
  if (names.length === 0) return askColumn(input, table, text('ask_column'));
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
