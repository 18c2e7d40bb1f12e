import { equalsSum, namesCategories, namesPeopleOrRoles, namesPersonalIds } from '#table';
import type { Plan } from '../plan/plan.js';
import { groupBy } from '../source/xml-edit.js';
import type { Survey } from '../survey/survey.js';
import { ColumnProfile, type Holds } from './column-profile.js';
import { namesThings } from './common-words.js';
import type { Tables } from './gate.js';
import type { ColumnReader, OwnerSearch } from './value-owners.js';

/** A table's data cells, in whatever format they are. */
export interface DataCells {
  survey: Survey;
  partOf: (row: number) => number;
  /** Whether a column has something in the data rows, other than remarks. */
  holdsData: (column: number) => boolean;
  /** The columns that no part gets. */
  dropped: readonly number[];
  /** `readers` are by column. */
  read: (readers: readonly (ColumnReader | undefined)[], wantsNumbers: boolean) => Promise<void>;
}

/** The header's own words are plain. A text in its row with nothing under it may be anything. */
export const headsData = (column: number, { survey, holdsData }: Pick<DataCells, 'survey' | 'holdsData'>): boolean =>
  holdsData(column) ||
  survey.declared.some(({ top, left, right }) => top === survey.headerRow && left <= column && column <= right);

/** The headings above the titles that tell columns of one title apart, as `2025` and `2026` do above `Plan`. */
export function tellingHeadingsOf({ columns }: Survey): Set<string> {
  const repeated = [...groupBy(columns, ({ title }) => title).values()].filter(({ length }) => length > 1);
  return new Set(repeated.flat().flatMap(({ parent }) => parent ?? []));
}

function holdsOf(title: string): Holds[] {
  if (namesPeopleOrRoles(title)) return ['people'];
  if (namesCategories(title) && !namesPersonalIds(title)) return ['categories', 'things'];
  return namesThings(title) ? ['things'] : [];
}

function readersOf(
  { survey, holdsData, dropped }: DataCells,
  search: OwnerSearch,
  readsAmounts: boolean,
): ColumnReader[] {
  const readers: ColumnReader[] = [];
  const besides = survey.blocks.filter(({ kind }) => kind === 'columns').map(({ area }) => area);
  const titles = new Map(survey.columns.map(({ column, title }) => [column, title]));
  for (const { left, right } of [survey, ...besides]) {
    for (let column = left; column <= right; column++) {
      if (!holdsData(column) || survey.keys.some(({ source }) => source.column === column)) continue;
      const profile = new ColumnProfile(holdsOf(titles.get(column) ?? ''));
      readers[column] = search.readerOf(profile, readsAmounts, dropped.includes(column));
    }
  }
  return readers;
}

export function tablesOf(sheets: readonly DataCells[], plan: Plan): Tables {
  const facts = sheets.flatMap(({ survey }) => [...survey.facts.values()]).filter(({ terms }) => terms > 1);
  const isAmong = (totals: number[]) => (value: number) =>
    value !== 0 && totals.some((total) => equalsSum(Math.abs(value), Math.abs(total)));
  const { keys } = sheets[0].survey;
  const headers = sheets.map((sheet) => sheet.survey.columns.filter(({ column }) => headsData(column, sheet)));
  return {
    rows: plan.rows,
    parts: plan.parts.length,
    areTogether: plan.asSheets,
    keys: keys.length > 0 ? plan.parts.map(({ key, members = [] }) => [...key, ...members.flat()]) : [],
    keysHold: keys.flatMap(({ source }) => holdsOf(source.title)),
    dropsColumns: sheets.some(({ dropped }) => dropped.length > 0),
    titles: sheets.flatMap(({ survey }, nth) => [
      ...headers[nth].map(({ title }) => title),
      ...tellingHeadingsOf(survey),
    ]),
    headings: headers.flat().flatMap(({ parent }) => parent ?? []),
    isSum: isAmong(facts.flatMap(({ sum }) => [sum.point, sum.comma])),
    isAverage: isAmong(facts.flatMap(({ sum, terms }) => [sum.point / terms, sum.comma / terms])),
    read: async (search, wantsNumbers) => {
      for (const sheet of sheets) await sheet.read(readersOf(sheet, search, wantsNumbers), wantsNumbers);
    },
  };
}
