import type { ColumnSummary } from '#contract';
import type { Answer } from '../tasks/commands.js';

/** By letter, what the person has said of a column: true to leave it out. The others follow the default. */
export type ColumnWishes = Partial<Record<string, boolean>>;

interface Stored {
  drop_columns?: string | string[];
  hidden_columns?: string;
}

export function wishesIn({ drop_columns = [], hidden_columns }: Stored, columns: ColumnSummary[]): ColumnWishes {
  const names = [drop_columns].flat().map((name) => name.toLowerCase());
  const wishes: ColumnWishes = {};
  for (const { letter, value, hidden } of columns) {
    if ([value, letter, `$${letter}`].some((name) => names.includes(name.toLowerCase()))) wishes[letter] = true;
    else if (hidden && hidden_columns) wishes[letter] = hidden_columns === 'drop';
  }
  return wishes;
}

/** `dropsHidden`: the parts are files by key, which lose hidden columns unless told otherwise. */
export const leftOutOf = (columns: ColumnSummary[], wishes: ColumnWishes, dropsHidden: boolean): ColumnSummary[] =>
  columns.filter(({ letter, hidden = false }) => wishes[letter] ?? (hidden && dropsHidden));

export function answerForColumns(columns: ColumnSummary[], wishes: ColumnWishes, dropsHidden: boolean): Answer {
  const leftOut = leftOutOf(columns, wishes, dropsHidden);
  const keepsHidden = dropsHidden && columns.some((column) => column.hidden && !leftOut.includes(column));
  const named = leftOut.filter(({ hidden }) => !hidden || keepsHidden || !dropsHidden).map(({ value }) => value);
  return { hidden_columns: keepsHidden ? 'keep' : null, drop_columns: named.length > 0 ? named : null };
}
