/** The upload `recipients`: a second table, which gives each key an address, a password, a name or a group. */
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  addressIn,
  ask,
  type JobContext,
  JobError,
  type Question,
  QuestionRaised,
  type SplitOptions,
  text,
  type Text,
  wordingOf,
} from '#contract';
import {
  type Column,
  dataRows,
  findTable,
  mapTable,
  mayLackHeader,
  namesEmails,
  namesGroups,
  namesPasswords,
  namesPeople,
  RECORD_ROLES,
  type Table,
  withoutHeader,
} from '#table';
import { type Input, keyOf, openInput, shownText } from '#workbook';
import { checkNotShown, columnsMeant, CONTACT_ROLES, type Contacts, fieldsAmong } from './contacts.js';

const MOST_ROWS = 100_000;

export interface RecipientList extends Contacts<Column> {
  readonly file: string;
  readonly columns: readonly Column[];
  readonly group?: Column;
  /** Each row's texts. Column A is at 0. */
  readonly rows: readonly (readonly string[])[];
}

export const textIn = (row: readonly string[], { column }: Column): string => row[column - 1] ?? '';

export const aboutList = (file: string, words: Text): Text => text('about_list', { file, words: wordingOf(words) });

export const columnChoices = (columns: readonly Column[]): Question['choices'] =>
  columns.map(({ value, letter, title }) => ({ value, label: value === title ? title : `${letter} ${title}`.trim() }));

/** Undefined where the split has none. `password` is tried on it too, unless the workbook needed another. */
export async function readRecipientList(
  source: Input,
  options: SplitOptions,
  context: JobContext,
): Promise<RecipientList | undefined> {
  const upload = context.extraInputs.find(({ role }) => role === 'recipients');
  if (!upload) {
    if (options.made_for?.recipients || options.group_column)
      ask({ option: 'recipients', prompt: text('list_missing'), choices: [] });
    return undefined;
  }
  if (options.rows_per_file) throw new JobError('invalid_option', text('list_needs_keys'));
  const workFolder = join(context.workFolder, 'recipients');
  await mkdir(workFolder, { recursive: true });
  const reading = { password: options.password, encoding: options.recipients_encoding };
  let input: Input | undefined;
  try {
    input = await openInput(reading, { ...context, input: upload, workFolder, warn: () => undefined });
    const table = await tableOf(input, options);
    const rows = await rowsOf(table, context);
    return { file: upload.name, columns: table.columns, rows, ...rolesOf(table, rows, options) };
  } catch (error) {
    throw toldOfList(error, upload.name, source);
  } finally {
    await input?.close();
  }
}

async function tableOf(input: Input, options: SplitOptions): Promise<Table> {
  const isKnownTitle = (title: string): boolean =>
    [options.column, options.email_column, options.password_column].flat().includes(title) ||
    [namesEmails, namesPasswords].some((names) => names(title));
  const table = await findTable(input, { sheet: options.recipients_sheet }, isKnownTitle);
  const titles = table.columns.map(({ title }) => title);
  // No title is an address, so that row is somebody's.
  const isRecord = titles.some(addressIn) || (!titles.some(isKnownTitle) && mayLackHeader(table));
  return isRecord ? withoutHeader(table, table.headerTop) : table;
}

/** A row that is no record does no harm here: it names no key. */
async function rowsOf(table: Table, { signal }: JobContext): Promise<string[][]> {
  const map = await mapTable(table, { onProgress: () => signal.throwIfAborted() });
  const rows: string[][] = [];
  for await (const batch of dataRows(map, RECORD_ROLES)) {
    for (const { cells } of batch.rows) rows.push(Array.from(cells, (cell) => keyOf(shownText(cell))));
    if (rows.length > MOST_ROWS) throw new JobError('limit_exceeded', text('list_too_long', { rows: MOST_ROWS }));
  }
  if (rows.length === 0) throw new JobError('no_data_rows', text('list_without_rows'));
  return rows;
}

/** Each role's column is the one that its option names. Without an option, it is the one that is plainly that. */
function rolesOf(table: Table, rows: string[][], options: SplitOptions): Contacts<Column> & { group?: Column } {
  const { columns } = table;
  const titled = (names: (title: string) => boolean): Column[] => columns.filter(({ title }) => names(title));
  const holdsAddresses = (column: Column): boolean => {
    const filled = rows.slice(0, 1000).filter((row) => textIn(row, column) !== '');
    return 2 * filled.filter((row) => addressIn(textIn(row, column))).length > filled.length;
  };
  const columnFor = (
    role: 'email' | 'password' | 'name' | 'group',
    likely: Column[],
    offered = columns,
  ): Column | undefined => {
    const option = `${role}_column` as const;
    const column = options[option];
    const found = column === undefined ? likely : columnsMeant(table, column);
    // What the list lacks may be in the table, except for a group.
    if (found.length === 1 || (found.length === 0 && (role !== 'group' || !column))) return found.at(0);
    if (column === undefined && (role === 'name' || role === 'group')) return undefined;
    const prompt = column
      ? text('ask_contact_column', { column, ambiguous: found.length > 1 })
      : text('ask_list_column', { passwords: role === 'password' });
    return ask({ option, prompt, choices: columnChoices(found.length > 0 ? found : offered) });
  };

  const expected = options.made_for?.recipients;
  const password = columnFor('password', titled(namesPasswords));
  const others = columns.filter((column) => column !== password);
  const email = columnFor(
    'email',
    columns.filter((column) => namesEmails(column.title) || (column !== password && holdsAddresses(column))),
  );
  const [name, group] = [
    columnFor('name', titled(namesPeople)),
    // A new column must not put people in one part whom the recipe kept apart.
    columnFor('group', expected?.includes('group') === false ? [] : titled(namesGroups), others),
  ];
  if (!email && !password && !group) throw new JobError('invalid_option', text('list_says_nothing'));
  // Else a column under a new title would leave the parts unlocked, without a word.
  for (const [role, column] of [
    ['password', password],
    ['email', email],
  ] as const) {
    if (column || !expected?.includes(role) || options[`${role}_column`] !== undefined) continue;
    const prompt = text('ask_list_column', { passwords: role === 'password' });
    ask({ option: `${role}_column`, prompt, choices: columnChoices(others) });
  }
  checkNotShown(password && { ...password, title: options.password_column ?? password.title }, [email, name, group]);
  return { email, password, name, group, fields: fieldsAmong(columns, password ? [password.column] : []) };
}

/** The list has options of its own. Its questions show none of its cells, which may be passwords. */
function toldOfList(error: unknown, file: string, source: Input): unknown {
  if (error instanceof JobError) return new JobError(error.code, aboutList(file, error.text));
  if (!(error instanceof QuestionRaised)) return error;
  const { option, prompt, choices } = error.question;
  if (option === 'rows_in_cells' || (option === 'password' && source.wasProtected))
    return new JobError('unreadable_file', aboutList(file, text('list_unclear')));
  const own = option === 'sheet' || option === 'encoding' ? (`recipients_${option}` as const) : option;
  // A sheet's label quotes its first row, which may be a record.
  const plain = option === 'sheet' ? choices.map(({ value }) => ({ value, label: String(value) })) : choices;
  return new QuestionRaised({ option: own, prompt: aboutList(file, prompt), choices: plain });
}

/**
 * The options as the table is to read them. What the list supplies is named by its title, so that a letter is not
 * taken for the table's, and so that the table's own column of that title, if it holds passwords too, is left out.
 */
export function withListColumns(options: SplitOptions, list: RecipientList | undefined): SplitOptions {
  const named = CONTACT_ROLES.flatMap((role) => {
    const column = list?.[role];
    return column ? [[`${role}_column`, column.title || `${list.file}!${column.letter}`] as const] : [];
  });
  return { ...options, ...Object.fromEntries(named) };
}
