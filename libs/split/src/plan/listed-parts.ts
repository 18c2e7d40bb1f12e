/** Finds each part's rows in the list of recipients, and joins the parts that it puts in one group. */
import { ask, type JobContext, JobError, type SplitOptions, text } from '#contract';
import type { Column } from '#table';
import { checkNotShown, columnsMeant, onlyOne } from '../survey/contacts.js';
import { aboutList, columnChoices, type RecipientList, textIn } from '../survey/recipient-list.js';
import type { Survey } from '../survey/survey.js';
import { plainSpelling } from '../survey/wording.js';
import { type Group, type Grouping, regrouped } from './groups.js';

type ListRow = RecipientList['rows'][number];

export interface ListedParts {
  list: RecipientList;
  grouping: Grouping;
  /** By group. None for a key that the list lacks. */
  rows: ListRow[][];
  /** Where keys were put together: the groups before that, and the part of each. */
  joined?: { grouping: Grouping; placeOf: readonly number[] };
}

/** By their titles. A single key may also be in the one column that holds most of the keys. */
function keyColumnsOf(
  list: RecipientList,
  { keys }: Survey,
  groups: readonly Group[],
  options: SplitOptions,
): Column[] {
  const titled = keys.map(({ source }) => onlyOne(columnsMeant(list, source.title || undefined)));
  if (keys.length > 1) {
    if (titled.every((column) => column !== undefined)) return titled;
    const words = text('list_lacks_keys', { columns: keys.map(({ name }) => name) });
    throw new JobError('invalid_option', aboutList(list.file, words));
  }
  const candidates = list.columns.filter((column) => column !== list.password);
  const holdsKeys = (column: Column): boolean => {
    const values = new Set(list.rows.map((row) => plainSpelling(textIn(row, column))));
    return 2 * groups.filter(({ key }) => key[0] && values.has(plainSpelling(key[0]))).length > groups.length;
  };
  // The numbers 1, 2, 3 of the list's rows would meet keys by chance.
  const areWorded = groups.some(({ key }) => /\D|^0|\d{4}/.test(key[0]));
  const found = options.recipients_key
    ? onlyOne(columnsMeant(list, options.recipients_key))
    : (titled[0] ?? (areWorded ? onlyOne(candidates.filter(holdsKeys)) : undefined));
  if (found) return [found];
  const prompt = aboutList(list.file, text('ask_list_key', { column: keys[0].name }));
  return ask({ option: 'recipients_key', prompt, choices: columnChoices(candidates) });
}

function indexed<Item>(items: readonly Item[], idOf: (item: Item) => string): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items) {
    const others = index.get(idOf(item));
    if (others) others.push(item);
    else index.set(idOf(item), [item]);
  }
  return index;
}

function rowsByGroup({ rows }: RecipientList, columns: readonly Column[], groups: readonly Group[]): ListRow[][] {
  const spelled = (key: readonly string[]): string => JSON.stringify(key.slice(0, columns.length).map(plainSpelling));
  const keyIn = (row: ListRow): string[] => columns.map((column) => textIn(row, column));
  const listed = indexed(rows, (row) => spelled(keyIn(row)));
  const alike = indexed(groups, ({ key }) => spelled(key));
  return groups.map(({ key }) => {
    // Those without a key may be anybody's rows.
    const found = key.some(Boolean) ? (listed.get(spelled(key)) ?? []) : [];
    // People of one name were told apart by an id, which their row must have too.
    const id = key.at(columns.length);
    if (id !== undefined) return found.filter((row) => id !== '' && row.includes(id));
    // Keys that differ only in letter case were kept apart.
    const mustBeExact = (alike.get(spelled(key))?.length ?? 0) > 1;
    return mustBeExact ? found.filter((row) => keyIn(row).every((value, at) => value === key[at])) : found;
  });
}

export const valuesIn = (rows: readonly ListRow[], column: Column): string[] =>
  [...new Set(rows.map((row) => textIn(row, column)))].filter(Boolean);

export function listedParts(
  grouping: Grouping,
  survey: Survey,
  list: RecipientList,
  options: SplitOptions,
  { warn }: JobContext,
): ListedParts {
  const keyColumns = keyColumnsOf(list, survey, grouping.groups, options);
  checkNotShown(list.password, keyColumns);
  const found = rowsByGroup(list, keyColumns, grouping.groups);
  const { group: column } = list;
  if (!column || keyColumns.includes(column)) return { list, grouping, rows: found };

  const groups: Group[] = [];
  const rows: ListRow[][] = [];
  const places = new Map<string, number>();
  const placeOf = grouping.groups.map((own, at) => {
    const name = onlyOne(valuesIn(found[at], column));
    const place = (name === undefined ? undefined : places.get(name)) ?? groups.length;
    if (name !== undefined) places.set(name, place);
    const group = (groups[place] ??= name === undefined ? { ...own, rows: 0 } : { key: [name], rows: 0, members: [] });
    group.rows += own.rows;
    group.members?.push(own.key);
    for (const row of found[at]) (rows[place] ??= []).push(row);
    return place;
  });
  const keys = groups.reduce((sum, { members = [] }) => sum + members.length, 0);
  if (keys > 0) warn(text('list_grouped', { column: column.title || column.letter, keys, parts: places.size }));
  return {
    list,
    grouping: regrouped(grouping, groups, placeOf),
    rows: groups.map((_, at) => rows[at] ?? []),
    joined: { grouping, placeOf },
  };
}
