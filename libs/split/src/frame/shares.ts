import { partsBySpan } from '../plan/groups.js';
import { RowMap } from '../row-map.js';
import type { SplitSheet } from '../source-sheet.js';

/** Which rows of one sheet each part gets. */
export interface Shares {
  /** By part. */
  maps: RowMap[];
  /** By subtotal or band: the parts that have rows of its group. */
  subtotals: Map<number, number[]>;
}

export function sharesOf(sheet: SplitSheet, parts: number, partOf: (row: number) => number): Shares {
  const { body } = sheet.table;
  const subtotals = partsBySpan(sheet.table, parts, partOf);

  const eachShare = (take: (part: number, row: number) => void): void => {
    for (let row = body.top; row <= body.bottom; row++) {
      const part = partOf(row);
      if (part >= 0) take(part, row);
      else for (const each of subtotals.get(row) ?? []) take(each, row);
    }
  };
  const counts = new Int32Array(parts);
  eachShare((part) => counts[part]++);
  const rows = Array.from(counts, (count) => new Int32Array(count));
  counts.fill(0);
  eachShare((part, row) => (rows[part][counts[part]++] = row));

  const { dealt, cleared, emptied, pinned } = sheet.frame;
  return { maps: rows.map((own) => new RowMap({ ...dealt, rows: own, cleared, emptied, pinned })), subtotals };
}
