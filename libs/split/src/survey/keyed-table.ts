import { ask, JobError, type SplitOptions, text, type Text } from '#contract';
import {
  type Column,
  confirmHeader,
  findColumns,
  findHeader,
  findTable,
  glanceAt,
  including,
  plausibleTables,
  previewOf,
  summarizeColumns,
  type Table,
  type TitleTest,
} from '#table';
import type { Input, Sheet, XlsxSheet } from '#workbook';
import { checkNotShown, columnsMeant, type Contacts, contactsIn } from './contacts.js';
import { repeatsAbove } from './ditto.js';
import { givenRoles } from './given-roles.js';
import { type OtherSheets, recipeTitles, settleNewColumns, withheldElsewhere, withRecipeSheet } from './recipe-fit.js';
import { offerRoles, topRecordsOf } from './sheet-ties.js';
import { columnPlaceholders, today } from './templates.js';

/** A table, and the columns that it is split by. None with `rows_per_file`. */
export interface KeyedTable<Source extends Sheet = XlsxSheet> {
  table: Table<Source>;
  columns: Column[];
  /** The columns that names and folders use. */
  placeholders: ReadonlyMap<string, Column>;
  contacts: Contacts<Column>;
  /** The columns that no part gets, whatever `drop_columns` says: passwords, and those that are new to a recipe. */
  withheld: readonly number[];
  /** The options, for the tables like it. */
  options: SplitOptions;
}

/** Tells these titles, whatever their letter case and spaces. That helps to find the header and its sheet. */
const isOneOf =
  (names: readonly string[]): TitleTest =>
  (title) =>
    names.some((name) => findColumns({ columns: [{ column: 0, letter: '', title, value: title }] }, name).length > 0);

/** Finds what the options mean, and asks where that is not clear. */
export async function keyedTableOf<Source extends Input>(
  input: Source,
  given: SplitOptions,
): Promise<KeyedTable<Source['sheets'][number]>> {
  const options = withRecipeSheet(input, given);
  const names = [options.column ?? []].flat();
  // This question shows every sheet as a tab, so none about the sheet need come before it.
  if (names.length === 0 && !options.rows_per_file)
    return askColumn({ input, table: (await plausibleTables(input, options))[0], options }, text('ask_column'));
  const known = [...names, ...recipeTitles(options)];
  const found = await findTable(input, options, known.length > 0 ? isOneOf(known) : undefined);
  const newColumns = await settleNewColumns(found, options, () => sheetsBeside(input, found, options));
  const columns = await columnsNamed({ input, table: found, options }, names);
  const table = including(found, columns);
  if (!columns.some(({ title }) => title && isOneOf(names)(title))) await confirmHeader(input, table, options);
  const placeholders = placeholdersOf(table, options);
  const withheld = [...newColumns, ...columnsMeant(table, options.password_column).map(({ column }) => column)];
  const contacts = await contactsIn(table, options, withheld);
  checkNotShown(contacts.password, [...columns, ...placeholders.values(), contacts.email, contacts.name]);
  return { table, columns, placeholders, contacts, withheld, options };
}

/** Before the key columns are settled: a sheet counts as split if it has them, or the recipe has split it. */
async function sheetsBeside(input: Input, chosen: Table, options: SplitOptions): Promise<OtherSheets> {
  if (input.format === 'csv') return { split: [], unsplit: [] };
  const { withRole } = givenRoles(input, chosen.sheet, options);
  const keys = [options.column ?? []].flat().map((name) => columnsCalled(chosen, name).at(0)?.title ?? name);
  const split: { table: Table }[] = [];
  for (const sheet of keys.length > 0 ? withRole('split') : []) {
    const table = await findHeader(sheet, {}, isOneOf(keys));
    const hasKeys = keys.every((key) => table?.columns.some(({ title }) => isOneOf([key])(title)));
    if (table && (hasKeys || options.made_for?.others?.some((other) => other.sheet === sheet.name)))
      split.push({ table });
  }
  return { split, unsplit: [...withRole('keep'), ...withRole('recompute')] };
}

interface Choosing {
  input: Input;
  table: Table;
  options: SplitOptions;
}

/** A summary beside the table often repeats a title. */
function columnsCalled(table: Table, name: string): Column[] {
  const named = findColumns(table, name);
  const inTable = named.filter(({ column }) => table.left <= column && column <= table.right);
  return inTable.length > 0 ? inTable : named;
}

async function columnsNamed(choosing: Choosing, names: readonly string[]): Promise<Column[]> {
  const { table } = choosing;
  const columns = new Map<number, Column>();
  for (const column of names) {
    const found = columnsCalled(table, column);
    if (found.length === 0) return askColumn(choosing, text('ask_column_missing', { column, sheet: table.sheet.name }));
    if (found.length > 1) return askColumn(choosing, text('ask_column_twice', { column }));
    columns.set(found[0].column, found[0]);
  }
  return [...columns.values()];
}

function placeholdersOf(table: Table, options: SplitOptions): Map<string, Column> {
  return new Map(
    columnPlaceholders(options).map((placeholder) => {
      const found = columnsCalled(table, placeholder);
      if (found.length === 1) return [placeholder, found[0]];
      const titles = table.columns.map(({ value }) => value);
      throw new JobError('invalid_option', text('placeholder_unknown', { placeholder, titles }));
    }),
  );
}

async function askColumn({ input, table, options }: Choosing, prompt: Text): Promise<never> {
  const map = await glanceAt(table, { takesStrays: options.surroundings === 'data' });
  const columns = await summarizeColumns(map, (key) => repeatsAbove(key, options));
  const choices = columns.map(({ value, letter, title, distinct, sampled }) => {
    const name = value === title ? title : `${letter} ${title}`.trim();
    return { value, label: text('choice_column', { title: name, values: distinct, sampled }) };
  });
  const records = input.sheets.length > 1 ? await topRecordsOf(map) : [];
  const roles = input.format === 'csv' ? [] : await offerRoles(input, table.sheet, { columns, records });
  const preview = await previewOf(input, map);
  const naming = { date: today(), format: input.format };
  return ask({ option: 'column', prompt, choices, columns, preview, naming, ...(roles.length > 0 && { roles }) });
}

/** The tables on other sheets that have the key columns, by their titles. */
export async function tablesLike(
  { columns: keys, placeholders, contacts: chosen, options }: KeyedTable,
  sheets: readonly XlsxSheet[],
): Promise<KeyedTable[]> {
  const titles = keys.map(({ title }) => title);
  const tables: KeyedTable[] = [];
  for (const sheet of keys.length > 0 && titles.every(Boolean) ? sheets : []) {
    const table = await findHeader(sheet, {}, isOneOf(titles));
    const found = titles.map((title) => table?.columns.filter((column) => isOneOf([title])(column.title)) ?? []);
    if (!table || found.some((columns) => columns.length === 0)) continue;
    const columns = found.map(([first]) => first);
    const named = new Map(
      [...placeholders.keys()].flatMap((name) =>
        findColumns(table, name)
          .slice(0, 1)
          .map((column) => [name, column] as const),
      ),
    );
    // A letter means another column here, so these go by their titles too.
    const byTitle = {
      ...options,
      email_column: chosen.email?.title ?? options.email_column,
      password_column: chosen.password?.title ?? options.password_column,
      name_column: chosen.name?.title,
    };
    const passwords = columnsMeant(table, byTitle.password_column).map(({ column }) => column);
    const withheld = [...(await withheldElsewhere(table, options)), ...passwords];
    const contacts = await contactsIn(table, byTitle, withheld);
    tables.push({ table: including(table, columns), columns, placeholders: named, contacts, withheld, options });
  }
  return tables;
}

/** For each table, the columns that are withheld, or that `drop_columns` names. A name must fit one of the tables, and means all that it fits. */
export function droppedColumns(
  tables: readonly (Table & Pick<KeyedTable, 'withheld'>)[],
  options: SplitOptions,
): number[][] {
  const names = [options.drop_columns ?? []].flat();
  const missing = names.find((name) => tables.every((table) => findColumns(table, name).length === 0));
  // A recipe's column that is gone has been asked about.
  if (missing !== undefined && !options.new_columns)
    throw new JobError('invalid_option', text('drop_column_missing', { column: missing, sheet: tables[0].sheet.name }));
  return tables.map((table) => [
    ...new Set([...table.withheld, ...names.flatMap((name) => findColumns(table, name)).map(({ column }) => column)]),
  ]);
}

export function checkSomeColumnStays({ columns, left, right }: Table, dropped: readonly number[]): void {
  if (columns.every(({ column }) => column < left || column > right || dropped.includes(column)))
    throw new JobError('invalid_option', text('drop_every_column'));
}
