import { descendants } from '#workbook';
import { groupBy } from '../../source/xml-edit.js';
import type { SourceBook } from '../source-book.js';
import { ALL_PARTS } from './cell-owners.js';

const ROW_STYLE = / s="(\d+)"/;

/** For each group of styles: whose cells, rows and columns have one of them. It reads only until that is everyone. */
export async function watchStyles(groups: readonly number[][], source: SourceBook): Promise<Set<number>[]> {
  const users: (Set<number> | undefined)[] = [];
  for (const style of groups.flat()) users[style] = new Set();
  const usersOf = (styles: readonly number[]): Set<number> => {
    const parts = new Set(styles.flatMap((style) => [...(users[style] ?? [])]));
    const isEach = [...parts].filter((part) => part >= 0).length === source.common.sheets[0].parts;
    return isEach || styles.length === 0 ? new Set([ALL_PARTS]) : parts;
  };
  const isDone = (): boolean => groups.every((styles) => usersOf(styles).has(ALL_PARTS));

  for (const owners of source.common.sheets) {
    const { xml, merges, eachRow } = owners.layout;
    for (const { attributes } of descendants(xml, 'col')) users[Number(attributes.style)]?.add(ALL_PARTS);
    // A merged cell lends its style to each part that has one of its rows.
    const mergesFrom = groupBy(merges, ({ top }) => top);
    if (isDone()) break;
    await eachRow({ columns: () => false, isDone }, (values) => {
      const { row, cellCount, style, column } = values;
      const rowStyle = ROW_STYLE.exec(values.attributes());
      if (rowStyle) users[Number(rowStyle[1])]?.add(owners.ofWholeRow(row));
      for (let at = 0; at < cellCount; at++) {
        const found = users[style[at]];
        if (!found) continue;
        const bottom = mergesFrom.get(row)?.find(({ left }) => left === column[at])?.bottom ?? row;
        for (let covered = row; covered <= bottom; covered++) found.add(owners.of(covered, column[at]));
      }
    });
  }
  return groups.map(usersOf);
}
