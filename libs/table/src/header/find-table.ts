import { ask, JobError, type TableOptions, text, type Text } from '#contract';
import type { Sheet } from '#workbook';
import { glanceAt, previewOf } from '../preview.js';
import type { Table, TitleTest } from '../table.js';
import { findHeader, type RowOptions } from './header.js';

interface Sheets<Source extends Sheet> {
  format: string;
  sheets: readonly Source[];
}
type Options = RowOptions & Pick<TableOptions, 'sheet'>;

/** The table that a job should read. Asks for the `sheet` when several could be meant. */
export async function findTable<Input extends Sheets<Sheet>>(
  input: Input,
  options: Options,
  isKnownTitle?: TitleTest,
): Promise<Table<Input['sheets'][number]>> {
  const tables = await plausibleTables(input, options, isKnownTitle);
  return tables.length === 1 ? tables[0] : askSheet(input, tables, text('ask_sheet'));
}

/** The tables that could be meant, in the order of their sheets: at least one, and only one if `sheet` is given. */
export async function plausibleTables<Input extends Sheets<Sheet>>(
  input: Input,
  options: Options,
  isKnownTitle?: TitleTest,
): Promise<Table<Input['sheets'][number]>[]> {
  const { sheets } = input;
  const name = input.format === 'csv' ? undefined : options.sheet;
  if (name !== undefined) {
    const folded = (sheetName: string): string => sheetName.trim().toLowerCase();
    const sheet =
      sheets.find((each) => each.name === name) ?? sheets.find((each) => folded(each.name) === folded(name));
    if (!sheet) return askSheet(input, await plausibleTables(input, {}), text('ask_sheet_again', { sheet: name }));
    const table = await findHeader(sheet, options, isKnownTitle);
    if (!table) throw new JobError('no_data_rows', text('sheet_empty', { sheet: sheet.name }));
    return [table];
  }
  const shown = await tablesOn(
    sheets.filter(({ visible }) => visible),
    options,
    isKnownTitle,
  );
  if (shown.length > 0) return likeliest(shown, isKnownTitle);
  const hidden = await tablesOn(
    sheets.filter(({ visible }) => !visible),
    options,
    isKnownTitle,
  );
  if (hidden.length > 0) return askSheet(input, hidden, text('ask_hidden_sheet'));
  throw new JobError(
    'no_data_rows',
    sheets.length === 1 ? text('sheet_empty', { sheet: sheets[0].name }) : text('sheets_empty'),
  );
}

async function tablesOn<Source extends Sheet>(
  sheets: Source[],
  options: RowOptions,
  isKnownTitle?: TitleTest,
): Promise<Table<Source>[]> {
  const tables: Table<Source>[] = [];
  let misfit: JobError | undefined;
  for (const sheet of sheets) {
    try {
      const table = await findHeader(sheet, options, isKnownTitle);
      if (table) tables.push(table);
    } catch (error) {
      // The rows that the options name need only fit one sheet.
      if (!(error instanceof JobError) || error.code !== 'invalid_option') throw error;
      misfit ??= error;
    }
  }
  if (misfit && tables.length === 0) throw misfit;
  return tables;
}

/** Sets aside cover sheets, notes and empty forms, as long as something is left. */
function likeliest<Found extends Table>(tables: Found[], isKnownTitle?: TitleTest): Found[] {
  const knownIn = ({ columns }: Table): number => columns.filter(({ title }) => title && isKnownTitle?.(title)).length;
  const mostKnown = Math.max(...tables.map(knownIn));
  const tests = [
    (table: Table) => knownIn(table) * 2 > mostKnown,
    ({ sample, firstRow }: Table) => sample.some(({ number }) => number >= firstRow),
    ({ columns }: Table) => columns.length > 1,
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), tables);
}

async function askSheet(input: Sheets<Sheet>, tables: Table[], prompt: Text): Promise<never> {
  const choices = tables.map(({ sheet, columns }) => ({
    value: sheet.name,
    label: text('sheet_choice', { sheet: sheet.name, titles: columns.map(({ title, letter }) => title || letter) }),
  }));
  return ask({ option: 'sheet', prompt, choices, preview: await previewOf(input, await glanceAt(tables[0])) });
}
