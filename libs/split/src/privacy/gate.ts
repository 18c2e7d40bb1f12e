/** The one gate: nothing but its own data cells reaches a part unless it is shown to be harmless there. */
import { createHash } from 'node:crypto';
import type { Doubt, JudgedItem, Place, SplitOptions } from '#contract';
import { groupBy } from '../source/xml-edit.js';
import { ColumnProfile, type Holds } from './column-profile.js';
import type { CommonItem, ListEntry } from './common-item.js';
import { isRound, type Numeral, numeralsIn } from './numerals.js';
import { bothOf, type Genre, isFoundByChance, type Owners, OwnerSearch, type ValueOwners } from './value-owners.js';

/** In a longer table, some cell equals any year or short number by chance. */
const SHORT_TABLE_ROWS = 5_000;
const LONGEST_QUOTE = 300;

/** The tables that are split, as the gate needs them. */
export interface Tables {
  rows: number;
  /** By part: its key. Empty where the parts are cut by size. */
  keys: readonly (readonly string[])[];
  keysHold: readonly Holds[];
  parts: number;
  /** The parts are sheets of one workbook, so they keep nothing from each other. */
  areTogether: boolean;
  /** Their values are kept from every part, so there is something to guard even where one file gets all the rows. */
  dropsColumns: boolean;
  titles: readonly string[];
  /** What stands above the titles, in a header of several rows. */
  headings: readonly string[];
  /** Of any column. */
  isSum: (value: number) => boolean;
  isAverage: (value: number) => boolean;
  /** Shows every data cell to the search. */
  read: (search: OwnerSearch, wantsNumbers: boolean) => Promise<void>;
}

export interface Verdicts {
  admits: (item: CommonItem, part: number) => boolean;
  /** Whether every part that it would go to gets it. */
  admitsEverywhere: (item: CommonItem) => boolean;
  /** For the sender: what is doubtful, and then what goes to several parts. */
  items: readonly JudgedItem[];
}

interface Verdict {
  doubt: Doubt;
  /** The parts that get it all the same. */
  owners: ReadonlySet<number>;
}

interface Examined {
  item: CommonItem;
  numerals: readonly Numeral[];
}

const GENRES: Partial<Record<Place, Genre>> = {
  list: 'choices',
  rule: 'choices',
  formula: 'choices',
  sheet_name: 'title',
  property: 'title',
  page_header: 'title',
  chart_text: 'title',
  name: 'title',
  style: 'title',
};

const NOBODY: ReadonlySet<number> = new Set();

export async function judge(
  items: readonly CommonItem[],
  tables: Tables,
  options: Pick<SplitOptions, 'doubtful' | 'keep_items'>,
): Promise<Verdicts> {
  const { parts, areTogether, dropsColumns } = tables;
  const isAtStake = ({ place }: CommonItem): boolean =>
    dropsColumns || (parts > 1 && (!areTogether || place === 'cell'));
  const examined = items
    .filter((item) => item.audience?.length !== 0 && isAtStake(item))
    .map((item) => ({ item, numerals: item.numerals ?? numeralsIn(item.text) }));
  const found = areTogether && !dropsColumns ? undefined : await findOwners(examined, tables);
  const owners = new Map(
    examined.map(({ item, numerals }) => [item, found && ownersOf(item, numerals, tables, found)]),
  );
  if (!areTogether) disownStrangers(owners, parts);
  const keptIds = new Set([options.keep_items ?? []].flat());
  const denied = new Map<CommonItem, Verdict>();
  const listed = new Map<string, JudgedItem>();

  for (const each of examined) {
    const { item } = each;
    const verdict = verdictOn(each, tables, owners.get(item));
    const isShown = item.text !== '' || !!item.formula || (item.place === 'picture' && !!item.fingerprint);
    if (!verdict && (item.audience?.length === 1 || !isShown)) continue;
    const id = idOf(item);
    const isKept = options.doubtful === 'keep' || keptIds.has(id);
    if (verdict && !isKept) denied.set(item, verdict);
    if (!listed.has(id) || (verdict && !listed.get(id)?.reason)) listed.set(id, described(item, id, verdict, isKept));
  }
  return {
    admits: (item, part) => denied.get(item)?.owners.has(part) ?? true,
    admitsEverywhere: (item) => !denied.has(item),
    items: [...listed.values()].sort((one, other) => Number(!one.reason) - Number(!other.reason)),
  };
}

/** In a list of what belongs to single parts, an entry that no part holds is somebody else's too. */
function disownStrangers(owners: Map<CommonItem, Owners>, parts: number): void {
  const labels = [...owners.keys()].flatMap((item) => item.entries?.filter(({ label }) => label === item) ?? []);
  const readersOf = ({ label }: ListEntry): number | undefined => label.audience?.length ?? owners.get(label)?.size;
  const strangers = new Set<ListEntry>();
  for (const list of groupBy(labels, (entry) => entry.list).values()) {
    const owned = list.filter((entry) => (readersOf(entry) ?? parts) < parts).length;
    if (owned < 2 || 3 * owned < list.length) continue;
    for (const entry of list) if (readersOf(entry) === undefined) strangers.add(entry);
  }
  for (const item of owners.keys()) if (item.entries?.some((entry) => strangers.has(entry))) owners.set(item, NOBODY);
}

/** Undefined for an item that is harmless in every part that it would go to. */
function verdictOn({ item, numerals }: Examined, tables: Tables, owners: Owners): Verdict | undefined {
  const namesAnother =
    owners &&
    (tables.areTogether
      ? owners.size === 0
      : (item.audience?.some((part) => !owners.has(part)) ?? owners.size < tables.parts));
  const doubt = item.doubt ?? (hasUnexplainedFigure(item, numerals, tables) ? 'figure' : undefined);
  if (doubt) return { doubt: !item.doubt && namesAnother ? 'names_another' : doubt, owners: NOBODY };
  return namesAnother ? { doubt: 'names_another', owners } : undefined;
}

function hasUnexplainedFigure(item: CommonItem, numerals: readonly Numeral[], { isSum, isAverage }: Tables): boolean {
  // The average of a column of years is a year.
  const showsTotal = ({ kind, point, comma }: Numeral): boolean =>
    kind !== 'small' && [point, comma].some((value) => isSum(value) || (kind !== 'year' && isAverage(value)));
  if (numeralsIn(item.settings ?? '').some(showsTotal)) return true;
  if (item.figures === 'recomputed') return false;
  // A list of numbers to choose from meets a short total by chance.
  if (item.place === 'list') return numerals.some((numeral) => !(numeral.point < 1000) && showsTotal(numeral));
  return numerals.some((numeral) => showsTotal(numeral) || (numeral.kind === 'figure' && !item.figures));
}

function ownersOf(item: CommonItem, numerals: readonly Numeral[], tables: Tables, found: ValueOwners): Owners {
  const genre = item.formula ? 'choices' : item.isTitle ? 'title' : (GENRES[item.place] ?? 'prose');
  let owners = bothOf(found.ofText(item.words ?? item.text, genre), found.ofText(item.settings ?? '', genre));
  if (!tables.areTogether) owners = bothOf(owners, item.owners);
  for (const numeral of numbersToFind(item, numerals)) {
    const ownersOfValue = isTelling(item, numeral, tables) ? found.ofNumber : found.ofKey;
    for (const value of valuesOf(numeral)) owners = bothOf(owners, ownersOfValue(value));
  }
  return owners;
}

const valuesOf = ({ point, comma }: Numeral): number[] => [...new Set([point, comma])].filter(Number.isFinite);

function numbersToFind(item: CommonItem, numerals: readonly Numeral[]): Numeral[] {
  const { figures, settings = '', audience, rowNumber } = item;
  if (figures === 'constant') return rowNumber ? [rowNumber] : [];
  // A threshold stands alone. A figure amid words may be a row's.
  const worded = audience?.length === 1 ? [] : settings.split('\n').filter((line) => /\p{L}/u.test(line));
  const inSettings = worded.flatMap(numeralsIn).filter(({ kind, point }) => kind === 'figure' && !isRound(point));
  // Any other figure is doubtful, or is replaced, whoever's it is.
  return numerals.filter(({ kind }) => kind !== 'figure' || figures === 'own').concat(inSettings);
}

/** Whether it says something that a cell holds this number. The 7 of `within 7 days` can be nothing but a key. */
function isTelling(item: CommonItem, { kind, point, start, end }: Numeral, { rows }: Tables): boolean {
  if (kind === 'year') return rows <= SHORT_TABLE_ROWS;
  if (kind === 'small') return rows <= SHORT_TABLE_ROWS && item.place === 'cell' && end - start === item.text.length;
  if (rows > SHORT_TABLE_ROWS && kind === 'figure' && Math.abs(point) < 10_000 && Number.isInteger(point)) return false;
  return !Number.isInteger(point) || (Math.abs(point) >= 100 && !isFoundByChance(point));
}

async function findOwners(examined: readonly Examined[], tables: Tables): Promise<ValueOwners> {
  const wanted = examined.flatMap(({ item, numerals }) =>
    numbersToFind(item, numerals).map((numeral) => ({ numeral, isTelling: isTelling(item, numeral, tables) })),
  );
  const search = new OwnerSearch(
    examined.flatMap(({ item }) => [item.words ?? item.text, item.settings ?? '']),
    wanted.flatMap(({ numeral }) => valuesOf(numeral)),
    tables.areTogether,
  );
  for (const title of tables.titles) search.addTitle(title);
  const keys = search.readerOf(new ColumnProfile(['keys', ...tables.keysHold]), true);
  for (const [part, key] of tables.keys.entries()) for (const value of key) keys.text(value, part, 0);

  // Every sheet has a name, and that alone is not worth reading a long table for.
  const saysSomething = ({ item }: Examined): boolean =>
    (item.place !== 'sheet_name' || tables.rows <= SHORT_TABLE_ROWS) &&
    (/\p{L}/u.test(item.text + (item.settings ?? '')) || /\d{5}|(?<![\d.,])0\d\d/.test(item.text));
  const wantsNumbers = wanted.some((each) => each.isTelling);
  if (wantsNumbers || examined.some(saysSomething)) await tables.read(search, wantsNumbers);
  for (const heading of tables.headings) search.addHeading(heading);
  return search.finish();
}

/** It does not depend on where the item stands, so it also fits the same note under next month's table. */
const idOf = ({ place, text, settings, fingerprint, formula }: CommonItem): string =>
  createHash('sha256')
    .update(JSON.stringify([place, text, settings, fingerprint, !!formula]))
    .digest('hex')
    .slice(0, 16);

function described(item: CommonItem, id: string, verdict: Verdict | undefined, isKept: boolean): JudgedItem {
  const { place, where } = item;
  const text = (item.formula ?? (item.text || (item.settings ?? ''))).slice(0, LONGEST_QUOTE).toWellFormed();
  const isRecomputed = item.figures === 'recomputed' || !!item.formula;
  if (!verdict) return { id, place, where, text, verdict: isRecomputed ? 'recomputed' : 'plain' };
  return { id, place, where, text, verdict: isKept ? 'kept' : 'left_out', reason: verdict.doubt };
}
