import type { TableMap } from '#table';
import { BLANK_KEY, type KeyColumn } from '../survey/key-column.js';
import { PerRow } from '../survey/per-row.js';
import type { Survey } from '../survey/survey.js';

/** The data rows that have one key, over all the sheets that are split. */
export interface Group {
  key: string[];
  rows: number;
  /** Where a list of recipients has put several keys in one part: those. `key` is then their group's name. */
  members?: string[][];
}

export interface Grouping {
  /** In the order of their first rows. */
  groups: Group[];
  /** The group of a row of the nth sheet, or -1 if it is no data row. */
  groupOf: (sheet: number, row: number) => number;
}

/** The same rows in fewer groups. `placeOf` gives each old group's place among them. */
export function regrouped({ groupOf }: Grouping, groups: Group[], placeOf: readonly number[]): Grouping {
  const places = Int32Array.from([-1, ...placeOf]);
  return { groups, groupOf: (sheet, row) => places[groupOf(sheet, row) + 1] };
}

export function eachDataRow(table: TableMap, visit: (row: number) => void): void {
  for (const { role, top, bottom } of table.runs()) {
    for (let row = top; role === 'data' && row <= bottom; row++) visit(row);
  }
}

/** Tells how the rows of one sheet are grouped: by a quick `idOf`, and by `keyOf` once for each id. */
export type Grouper = (
  survey: Survey,
  sheet: number,
) => { idOf: (row: number) => number | string; keyOf: (row: number) => string[] };

/** Stops making groups, with one too many, once there are more than `atMost`. */
export function groupRows(surveys: readonly Survey[], grouper: Grouper, atMost = Infinity): Grouping {
  const groups: Group[] = [];
  const byKey = new Map<string, number>();
  const groupOfRow = surveys.map((survey, sheet) => {
    const { idOf, keyOf } = grouper(survey, sheet);
    const groupOf = new PerRow();
    const byId = new Map<number | string, number>();
    eachDataRow(survey, (row) => {
      if (groups.length > atMost) return;
      const id = idOf(row);
      let group = byId.get(id);
      if (group === undefined) {
        const key = keyOf(row);
        group = byKey.get(JSON.stringify(key)) ?? groups.push({ key, rows: 0 });
        byKey.set(JSON.stringify(key), group);
        byId.set(id, group);
      }
      groups[group - 1].rows++;
      groupOf.set(row, group);
    });
    return groupOf;
  });
  return { groups, groupOf: (sheet, row) => groupOfRow[sheet].at(row) - 1 };
}

export const groupByKey = (surveys: readonly Survey[], atMost: number): Grouping =>
  groupRows(
    surveys,
    ({ keys }) => ({
      idOf: (row) => (keys.length === 1 ? keys[0].ids.at(row) : keys.map(({ ids }) => ids.at(row)).join()),
      keyOf: (row) => keys.map((column) => column.textAt(row)),
    }),
    atMost,
  );

/** Each group's key is the numbers of its first and last data row, such as `1001-2000`. */
export function groupBySize(table: TableMap, size: number): Grouping {
  const groupOf = new PerRow();
  let rows = 0;
  eachDataRow(table, (row) => groupOf.set(row, Math.floor(rows++ / size) + 1));
  const groups = Array.from({ length: Math.ceil(rows / size) }, (_, index) => {
    const last = Math.min(rows, (index + 1) * size);
    return { key: [`${index * size + 1}-${last}`], rows: last - index * size };
  });
  return { groups, groupOf: (_, row) => groupOf.at(row) - 1 };
}

/** For each group, the values that its rows have in a column, with how many rows have each. Blanks are none. */
export function distinctValues(
  { groups, groupOf }: Grouping,
  surveys: readonly Survey[],
  columnOf: (survey: Survey) => KeyColumn | undefined,
): Map<string, number>[] {
  const byGroup = groups.map(() => new Map<string, number>());
  for (const [sheet, survey] of surveys.entries()) {
    const column = columnOf(survey);
    if (!column) continue;
    eachDataRow(survey, (row) => {
      if (column.ids.at(row) === BLANK_KEY) return;
      const [values, value] = [byGroup[groupOf(sheet, row)], column.textAt(row)];
      values.set(value, (values.get(value) ?? 0) + 1);
    });
  }
  return byGroup;
}

/** For each row that heads or totals some of the data: the parts that have any of those rows. */
export function partsBySpan(
  { spans, body }: TableMap,
  parts: number,
  partOf: (row: number) => number,
): Map<number, number[]> {
  return new Map(
    [...spans].map(([row, { top, bottom }]) => {
      const found = new Set<number>();
      for (let at = Math.max(top, body.top); at <= Math.min(bottom, body.bottom) && found.size < parts; at++) {
        if (partOf(at) >= 0) found.add(partOf(at));
      }
      return [row, [...found]];
    }),
  );
}
