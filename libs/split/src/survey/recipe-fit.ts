/** Whether a file is like the one that its recipe was made for. A new column may be a secret, so any change is asked about. */
import { ask, type MadeFor, type SplitOptions, text } from '#contract';
import { type Column, findColumns, findHeader, type Table } from '#table';
import type { Input, Sheet } from '#workbook';
import { plainSpelling } from './wording.js';

type Saved = MadeFor['columns'][number];
type Header = Pick<Table, 'sheet' | 'columns'>;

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

/** What the recipe knows of a sheet that is split. Under a new name, it is the one whose header is most like it. */
async function comparedElsewhere(table: Table, made: MadeFor): Promise<Comparison & { isKnown: boolean }> {
  const split = made.others?.filter(({ kept }) => !kept) ?? [];
  const own = split.find(({ sheet }) => sheet === table.sheet.name);
  const all = await Promise.all((own ? [own] : [...split, made]).map(({ columns }) => compared(table, columns)));
  const distance = ({ added, missing }: Comparison): number => added.length + missing.length;
  const nearest = all.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  return { ...nearest, isKnown: own !== undefined || distance(nearest) === 0 };
}

/** The header of a sheet that is kept whole. A sheet of notes has none. */
export async function keptHeaderOf(sheet: Sheet): Promise<Header> {
  const columns = (await findHeader(sheet, {}))?.columns ?? [];
  return { sheet, columns: columns.filter(({ title }) => title).length > 1 ? columns : [] };
}

/** The sheets beside the table, by what the parts are to get of them. */
export interface OtherSheets<Kept extends Sheet = Sheet, Split = unknown> {
  split: readonly (Split & { table: Table })[];
  keep: readonly Kept[];
}

/** What is new to the recipe in the other sheets, and those of them that can go on without it. */
export async function newsElsewhere<Kept extends Sheet, Split>(
  { split, keep }: OtherSheets<Kept, Split>,
  made: MadeFor,
): Promise<{ added: string[]; sheets: string[]; known: OtherSheets<Kept, Split> }> {
  const [added, sheets]: string[][] = [[], []];
  const known = { split: [] as (typeof split)[number][], keep: [] as Kept[] };
  const note = ({ name }: Sheet, columns: Column[]): void =>
    void added.push(...columns.map((column) => `${name}!${nameOf(column)}`));
  for (const one of split) {
    const found = await comparedElsewhere(one.table, made);
    if (found.isKnown) {
      known.split.push(one);
      note(one.table.sheet, found.added);
    } else sheets.push(one.table.sheet.name);
  }
  for (const sheet of keep) {
    const saved = made.others?.find((other) => other.kept && other.sheet === sheet.name);
    const found = saved && (await compared(await keptHeaderOf(sheet), saved.columns));
    if (!found) sheets.push(sheet.name);
    else if (found.added.length > 0) note(sheet, found.added);
    else known.keep.push(sheet);
  }
  return { added, sheets, known };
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
  const found = await compared(table, made.columns);
  if (!answer) {
    const { added, sheets } = await newsElsewhere(await otherSheets(), made);
    askAboutChange({
      added: [...found.added.map(nameOf), ...added],
      missing: found.missing.filter(({ left_out }) => !left_out).map(nameOf),
      sheets,
      moved: found.hasMoved && namesByLetter(options, made),
    });
  }
  return withheldBy(found, options);
}

/** The columns that are left out of another sheet that is split. */
export async function withheldElsewhere(table: Table, options: SplitOptions): Promise<number[]> {
  return options.made_for ? withheldBy(await comparedElsewhere(table, options.made_for), options) : [];
}
