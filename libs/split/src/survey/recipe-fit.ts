/** Whether a file is like the one that its recipe was made for. A new column may be a secret, so any change is asked about. */
import { ask, type MadeFor, type SplitOptions, text } from '#contract';
import { type Column, findColumns, type Table } from '#table';
import type { Input, Sheet } from '#workbook';
import { type Header, headerBeside, wholeHeaderOf } from './recipe-header.js';
import { plainSpelling } from './wording.js';

type Saved = MadeFor['columns'][number];

interface HeaderChange {
  added: string[];
  missing: string[];
  sheets: string[];
  moved: boolean;
}

const LONGEST_TITLE = 1000;

const savedTitle = (title: string): string => title.slice(0, LONGEST_TITLE);
const spelled = (title: string): string => plainSpelling(savedTitle(title)).replace(/\s/g, '');
/** A column without a title is known only by its place. */
const identityOf = ({ letter, title, parent = '' }: Saved): string =>
  title ? `${spelled(parent)} ${spelled(title)}` : letter;
const nameOf = ({ letter, title }: Saved): string => title || letter;

/** A header as a recipe holds it. */
export async function savedColumns({ sheet, columns }: Header, withheld: readonly number[] = []): Promise<Saved[]> {
  const { hides } = await sheet.layout();
  const titles = columns.map(({ title }) => title);
  return columns.map(({ column, letter, title, parent }) => ({
    letter,
    title: savedTitle(title),
    // Above a title that is clear without it, it may be this month's name.
    ...(parent && titles.indexOf(title) !== titles.lastIndexOf(title) && { parent: savedTitle(parent) }),
    ...(hides(column) && { hidden: true }),
    ...(withheld.includes(column) && { left_out: true }),
  }));
}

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

function askAboutChange({ added, missing, sheets, moved }: HeaderChange): void {
  if (added.length + missing.length + sheets.length === 0 && !moved) return;
  ask({
    option: 'new_columns',
    prompt: text('ask_new_columns', { added, missing, sheets, moved }),
    choices: [
      ...(added.length + sheets.length > 0 ? [{ value: 'drop', label: text('choice_drop_new_columns') }] : []),
      { value: 'keep', label: text('choice_keep_new_columns') },
    ],
  });
}

interface Comparison {
  added: Column[];
  missing: Saved[];
  /** Those that were left out when they were new. */
  leftOut: Column[];
  hasMoved: boolean;
}

async function compared(header: Header, saved: readonly Saved[]): Promise<Comparison> {
  const now = await savedColumns(header);
  const found: Comparison = { added: [], missing: [...saved], leftOut: [], hasMoved: false };
  const [before, after] = [saved.map(identityOf), now.map(identityOf)];
  const count = (ids: string[], id: string): number => ids.filter((each) => each === id).length;
  for (const [at, column] of header.columns.entries()) {
    const place = found.missing.findIndex((old) => identityOf(old) === after[at]);
    const old = place < 0 ? undefined : found.missing.splice(place, 1)[0];
    // Of two with one title, nobody can tell which is the new one. One that was hidden reached no part.
    const isNew = !old || count(after, after[at]) > count(before, after[at]) || (old.hidden && !now[at].hidden);
    if (old?.left_out) found.leftOut.push(column);
    else if (isNew) found.added.push(column);
    else found.hasMoved ||= old.letter !== column.letter;
  }
  return found;
}

type Other = NonNullable<MadeFor['others']>[number];

/** What the recipe knows of a sheet that is split. Under a new name, it is the one whose header is most like it. */
async function comparedElsewhere(table: Table, made: MadeFor): Promise<Comparison & { saved?: Other | MadeFor }> {
  const header = await wholeHeaderOf(table);
  const split = made.others?.filter(({ kept }) => !kept) ?? [];
  const own = split.find(({ sheet }) => sheet === table.sheet.name);
  const all = await Promise.all(
    (own ? [own] : [...split, made]).map(async (saved) => ({ ...(await compared(header, saved.columns)), saved })),
  );
  const distance = ({ added, missing }: Comparison): number => added.length + missing.length;
  const nearest = all.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  return own || distance(nearest) === 0 ? nearest : { ...nearest, saved: undefined };
}

/** The sheets beside the table, by what the parts are to get of them. */
export interface OtherSheets {
  split: readonly { table: Table }[];
  /** Kept whole, or recomputed. */
  unsplit: readonly Sheet[];
}

const missedAmong = (columns: readonly Saved[]): Saved[] => columns.filter(({ left_out }) => !left_out);

/** How the other sheets differ from the recipe's. `unfit` are those that `drop` leaves out whole. */
export async function changeElsewhere(
  { split, unsplit }: OtherSheets,
  made: MadeFor,
): Promise<HeaderChange & { unfit: Set<Sheet> }> {
  const change: HeaderChange = { added: [], missing: [], sheets: [], moved: false };
  const unfit = new Set<Sheet>();
  const gone = new Set<Other | MadeFor>(made.others);
  const namesOn = (sheet = '', columns: readonly Saved[]): string[] =>
    columns.map((each) => `${sheet}!${nameOf(each)}`);
  const noteNew = (sheet: Sheet): void => {
    change.sheets.push(sheet.name);
    unfit.add(sheet);
  };
  const note = ({ name }: Sheet, saved: Other | MadeFor, { added, missing }: Comparison): void => {
    gone.delete(saved);
    change.added.push(...namesOn(name, added));
    change.missing.push(...namesOn(name, missedAmong(missing)));
  };
  for (const { table } of split) {
    const found = await comparedElsewhere(table, made);
    if (found.saved) note(table.sheet, found.saved, found);
    else noteNew(table.sheet);
    change.moved ||= found.hasMoved;
  }
  for (const sheet of unsplit) {
    const saved = made.others?.find((other) => other.kept && other.sheet === sheet.name);
    const found = saved && (await compared(await headerBeside(sheet), saved.columns));
    if (found) note(sheet, saved, found);
    else noteNew(sheet);
    if (found?.added.length) unfit.add(sheet);
  }
  for (const { sheet, columns } of gone) change.missing.push(...namesOn(sheet, missedAmong(columns)));
  return { ...change, unfit };
}

const withheldBy = ({ added, leftOut }: Comparison, { new_columns: answer }: SplitOptions): number[] =>
  [...leftOut, ...(answer === 'drop' ? added : [])].map(({ column }) => column);

/**
 * Asks about a file that is not like the recipe's, and gives the table's columns that are left out. One answer
 * covers every sheet, so the question names what is new in all of them.
 */
export async function settleNewColumns(
  table: Table,
  options: SplitOptions,
  otherSheets: () => Promise<OtherSheets>,
): Promise<number[]> {
  const { made_for: made, new_columns: answer } = options;
  if (!made) return [];
  const found = await compared(await wholeHeaderOf(table), made.columns);
  if (!answer) {
    const { added, missing, sheets, moved } = await changeElsewhere(await otherSheets(), made);
    askAboutChange({
      added: [...found.added.map(nameOf), ...added],
      missing: [...missedAmong(found.missing).map(nameOf), ...missing],
      sheets,
      moved: (found.hasMoved || moved) && namesByLetter(options, made),
    });
  }
  return withheldBy(found, options);
}

/** The columns that are left out of another sheet that is split. */
export async function withheldElsewhere(table: Table, options: SplitOptions): Promise<number[]> {
  return options.made_for ? withheldBy(await comparedElsewhere(table, options.made_for), options) : [];
}
