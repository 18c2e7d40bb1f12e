import { RowMap } from '../row-map.js';
import type { SplitSheet } from '../source-sheet.js';

/** Which rows of one sheet each part gets. */
export interface Shares {
  /** By part. */
  maps: RowMap[];
  /** By subtotal row: the parts that have rows of its group. */
  subtotals: Map<number, number[]>;
}

export function sharesOf(sheet: SplitSheet, parts: number, partOf: (row: number) => number): Shares {
  const { body } = sheet.table;
  const subtotals = new Map<number, number[]>();
  for (const [row, { top, bottom }] of body.subtotals) {
    const found = new Set<number>();
    for (let at = Math.max(top, body.first); at <= Math.min(bottom, body.last) && found.size < parts; at++) {
      if (partOf(at) >= 0) found.add(partOf(at));
    }
    subtotals.set(row, [...found]);
  }

  const eachShare = (take: (part: number, row: number) => void): void => {
    for (let row = body.first; row <= body.last; row++) {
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

  const { dealt, cleared, pinned } = sheet.frame;
  return { maps: rows.map((own) => new RowMap({ ...dealt, rows: own, cleared, pinned })), subtotals };
}
