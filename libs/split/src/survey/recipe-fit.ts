/** Whether a file is like the one that its recipe was made for. A new column may be a secret, so any change is asked about. */
import { ask, type MadeFor, type SplitOptions, text } from '#contract';
import { type Column, findColumns, type Table } from '#table';
import type { Input } from '#workbook';
import { plainSpelling } from './wording.js';

type Titled = Pick<Column, 'letter' | 'title'>;

interface HeaderChange {
  added: string[];
  missing?: string[];
  sheets?: string[];
  moved?: boolean;
}

const LONGEST_TITLE = 1000;

export const savedTitle = (title: string): string => title.slice(0, LONGEST_TITLE);
const spelled = (title: string): string => plainSpelling(savedTitle(title)).replace(/\s/g, '');
/** A column without a title is known only by its place. */
const identityOf = ({ letter, title }: Titled): string => (title ? `title ${spelled(title)}` : letter);
const nameOf = ({ letter, title }: Titled): string => title || letter;

export const visibleSheets = ({ sheets }: Pick<Input, 'sheets'>): string[] =>
  sheets.flatMap(({ name, visible }) => (visible ? name : []));

const newSheets = (input: Input, { sheets }: MadeFor): string[] =>
  input.format === 'csv' ? [] : visibleSheets(input).filter((name) => !sheets.includes(name));

/** The recipe's sheet, unless the workbook has gained one: that may be this month's, beside last month's. */
export function withRecipeSheet(input: Input, options: SplitOptions): SplitOptions {
  const { made_for: made, sheet } = options;
  if (sheet || !made?.sheet || newSheets(input, made).length > 0 || !visibleSheets(input).includes(made.sheet))
    return options;
  return { ...options, sheet: made.sheet };
}

/** The titles that help to find the recipe's table. */
export const recipeTitles = ({ made_for }: SplitOptions): string[] =>
  made_for?.columns.flatMap(({ title }) => title || []) ?? [];

function namesByLetter(options: SplitOptions, made: MadeFor): boolean {
  const titles = made.columns.map(({ title }) => ({ column: 0, letter: '', title, value: title }));
  const names = Object.entries<unknown>(options).flatMap(([option, value]) =>
    /column|^fill_in$/.test(option) ? value : [],
  );
  return names.some(
    (name) =>
      typeof name === 'string' && /^\$?[a-z]{1,2}$/i.test(name) && findColumns({ columns: titles }, name).length === 0,
  );
}

function askAboutChange({ added, missing = [], sheets = [], moved = false }: HeaderChange): void {
  if (added.length + missing.length + sheets.length === 0 && !moved) return;
  ask({
    option: 'new_columns',
    prompt: text('ask_new_columns', { added, missing, sheets, moved }),
    choices: [
      ...(added.length > 0 ? [{ value: 'drop', label: text('choice_drop_new_columns') }] : []),
      { value: 'keep', label: text('choice_keep_new_columns') },
    ],
  });
}

/** Asks about a header that is not the recipe's, and gives the columns that the answer leaves out. */
export async function settleNewColumns(input: Input, table: Table, options: SplitOptions): Promise<number[]> {
  const { made_for: made, new_columns: answer } = options;
  if (!made || answer === 'keep') return [];
  const { hides } = await table.sheet.layout();
  const unmatched = [...made.columns];
  const added: Column[] = [];
  let hasMoved = false;
  for (const column of table.columns) {
    const at = unmatched.findIndex((old) => identityOf(old) === identityOf(column));
    const old = at < 0 ? undefined : unmatched.splice(at, 1)[0];
    // One that was hidden reached no part, so it is new to them.
    if (!old || (old.hidden && !hides(column.column))) added.push(column);
    else hasMoved ||= old.letter !== column.letter;
  }
  if (answer) return added.map(({ column }) => column);
  askAboutChange({
    added: added.map(nameOf),
    missing: unmatched.map(nameOf),
    sheets: options.other_sheets === 'keep' ? newSheets(input, made).filter((name) => name !== table.sheet.name) : [],
    moved: hasMoved && namesByLetter(options, made),
  });
  return [];
}

/** The same for another sheet that is split. */
export function settleNewColumnsElsewhere({ columns }: Table, options: SplitOptions): number[] {
  const { made_for: made, new_columns: answer } = options;
  if (!made || answer === 'keep') return [];
  const known = new Set([...recipeTitles(options), ...(made.other_titles ?? [])].map(spelled));
  const added = columns.filter(({ title }) => title && !known.has(spelled(title)));
  if (!answer) askAboutChange({ added: added.map(nameOf) });
  return added.map(({ column }) => column);
}
