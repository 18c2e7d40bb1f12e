/** The columns that say whom a part is for. */
import { JobError, type SplitOptions, text } from '#contract';
import { type Column, findColumns, namesPasswords, namesPeople, type Table } from '#table';

const MOST_FIELDS = 100;

export interface Contacts<Values> {
  email?: Values;
  password?: Values;
  name?: Values;
  /** What a mail may quote, where a part has one value in it. */
  fields: readonly Values[];
}

export const CONTACT_ROLES = ['email', 'password', 'name'] as const;
export type ContactRole = (typeof CONTACT_ROLES)[number];

export const onlyOne = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

export function mapContacts<From, To>(contacts: Contacts<From>, change: (values: From) => To): Contacts<To> {
  const { email, password, name, fields } = contacts;
  return {
    email: email && change(email),
    password: password && change(password),
    name: name && change(name),
    fields: fields.map(change),
  };
}

export const allContacts = <Values>({ email, password, name, fields }: Contacts<Values>): Values[] =>
  [email, password, name, ...fields].filter((values) => values !== undefined);

/** Those of the columns that a mail may quote. */
export const fieldsAmong = (columns: readonly Column[], secret: readonly number[]): Column[] =>
  columns
    .filter(({ column, title, value }) => value === title && !secret.includes(column) && !namesPasswords(title))
    .slice(0, MOST_FIELDS);

export const columnsMeant = (table: Pick<Table, 'columns'>, name: string | undefined): Column[] =>
  name === undefined ? [] : findColumns(table, name);

/** A column that the table lacks may be in the list of recipients, so it is missed only when the parts are planned. */
export async function contactsIn(
  table: Table,
  options: SplitOptions,
  withheld: readonly number[],
): Promise<Contacts<Column>> {
  const [email, password, name] = CONTACT_ROLES.map((role) => onlyOne(columnsMeant(table, options[`${role}_column`])));
  if (!options.email_column) return { password, name, fields: [] };
  const { hides } = await table.sheet.layout();
  const dropped = [options.drop_columns ?? []].flat().flatMap((each) => findColumns(table, each));
  const shown = table.columns.filter((each) => !hides(each.column) && !dropped.includes(each));
  const fields = fieldsAmong(shown, withheld);
  return { email, password, name: name ?? onlyOne(fields.filter(({ title }) => namesPeople(title))), fields };
}

/** Refuses a column of passwords that is also one of these, which are read without any. */
export function checkNotShown(password: Column | undefined, shown: readonly (Column | undefined)[]): void {
  if (password && shown.some((column) => column?.column === password.column))
    throw new JobError('invalid_option', text('password_is_shown', { column: password.title || password.letter }));
}
