import { descendants, LAST_ROW } from '#workbook';
import { rowAttributesAt } from '../../source-row.js';
import type { Part } from '../part.js';
import type { Source } from '../source.js';
import { groupBy } from '../xml-edit.js';
import { EVERYBODY, Owners } from './owners.js';
import { scanRows } from './source-rows.js';

const ROW_STYLE = / s="(\d+)"/;

/** Reads the sheets once, to tell which of the watched styles a part's cells, rows and columns have. */
export async function watchStyles(watched: number[], source: Source): Promise<(part: Part) => Set<number>> {
  const users: (Set<number> | undefined)[] = [];
  for (const style of watched) users[style] = new Set();

  for (const owners of Owners.ofEachSheet(source.parts)) {
    const { xml, merges, sheet } = owners.layout;
    for (const { attributes } of descendants(xml, 'col')) users[Number(attributes.style)]?.add(EVERYBODY);
    // A merged cell lends its style to each part that has one of its rows.
    const mergesFrom = groupBy(merges, ({ top }) => top);
    await scanRows(source, sheet.part, LAST_ROW, (scanner) => {
      const { row, cellCount, style, column } = scanner;
      const rowStyle = ROW_STYLE.exec(rowAttributesAt(scanner));
      if (rowStyle) users[Number(rowStyle[1])]?.add(owners.ofWholeRow(row));
      for (let at = 0; at < cellCount; at++) {
        const found = users[style[at]];
        if (!found) continue;
        const bottom = mergesFrom.get(row)?.find(({ left }) => left === column[at])?.bottom ?? row;
        for (let covered = row; covered <= bottom; covered++) found.add(owners.of(covered, column[at]));
      }
    });
  }
  return ({ index, listSheets }) => {
    const onSheets = watched.filter((style) => users[style]?.has(index) || users[style]?.has(EVERYBODY));
    return new Set([...onSheets, ...listSheets.styles]);
  };
}
