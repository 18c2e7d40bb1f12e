import type { ColumnSummary, SplitOptions } from '#contract';

/** The options that say whom the parts are for, as the split's form holds them. Null removes one. */
export type ContactChoices = Record<'email_column' | 'password_column', string | null>;

export const contactsIn = ({ email_column, password_column }: SplitOptions): ContactChoices => ({
  email_column: email_column ?? null,
  password_column: password_column ?? null,
});

/** The letter of the column that no part gets, since it holds the passwords. */
export const secretLetters = ({ password_column }: ContactChoices, columns: ColumnSummary[]): string[] =>
  columns.flatMap(({ value, letter }) => (value === password_column ? letter : []));
