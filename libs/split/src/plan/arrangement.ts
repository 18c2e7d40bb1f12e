import type { Workbook } from '#workbook';
import type { SheetLayout } from '../source/layout.js';
import { RowMap } from '../source/row-map.js';
import type { SourceSheet, SplitSheet } from '../survey/source-sheet.js';
import { partsBySpan } from './groups.js';
import { distinctNames, SHEET_NAMES } from './names.js';
import type { Plan } from './plan.js';

/** One sheet to write: a source sheet, under a name, with some of its rows. */
export interface OutputSheet {
  layout: SheetLayout;
  name: string;
  rows: RowMap;
}

/** The sheets that go into the parts. `split` is in the order that the plan counts them in. */
export interface SourceSheets {
  workbook: Workbook;
  split: readonly SplitSheet[];
  kept: readonly SourceSheet[];
}

/** A sheet of a workbook in the result. */
export interface Placement extends OutputSheet {
  source: SourceSheet;
  /** Whose rows it has. Undefined for a sheet that is kept whole. */
  part?: number;
  /** Which copy of its source it is in its workbook. */
  copy: number;
}

export interface Arrangement {
  /** For each file of the plan, its sheets in tab order. */
  books: Placement[][];
  /** For each sheet that is split. */
  rowsByPart: RowsByPart[];
}

/** Decides which sheets each workbook has, under what names and with which rows. */
export function arrange({ split, kept }: SourceSheets, plan: Plan): Arrangement {
  const rowsByPart = split.map((sheet, nth) => rowsByPartOf(sheet, plan.parts.length, (row) => plan.partOf(nth, row)));
  const placed = (source: SourceSheet, rows: RowMap, part?: number): Placement => {
    return { source, layout: source.layout, name: source.name, rows, part, copy: 0 };
  };
  const whole = kept.map((source) => placed(source, RowMap.WHOLE));
  const byPart = plan.parts.map((_, part) =>
    split.map((source, nth) => placed(source, rowsByPart[nth].maps[part], part)),
  );

  const inTabOrder = (sheets: Placement[]): Placement[] => {
    const tabOf = ({ source, part }: Placement): number =>
      (plan.asSheets && part !== undefined ? split[0] : source).sheet.entry.index;
    return [...sheets, ...whole].sort((one, other) => tabOf(one) - tabOf(other));
  };
  const books = plan.asSheets ? [sideBySide(byPart, plan, kept)] : byPart;
  return { books: books.map(inTabOrder), rowsByPart };
}

/** All the parts' sheets for one workbook, named after their keys. */
function sideBySide(byPart: Placement[][], plan: Plan, kept: readonly SourceSheet[]): Placement[] {
  const wished = byPart.flatMap((sheets, part) => {
    const { name } = plan.parts[part];
    const withRows = sheets.filter(({ rows }) => rows.rows.length > 0);
    return withRows.map((sheet) => ({ ...sheet, name: sheets.length > 1 ? `${name} - ${sheet.name}` : name }));
  });
  const namesOf = (sheets: readonly { name: string }[]): string[] => sheets.map(({ name }) => name);
  const names = distinctNames(namesOf(wished), SHEET_NAMES, namesOf(kept));
  const copies = new Map<SourceSheet, number>();
  return wished.map((sheet, at) => {
    const copy = copies.get(sheet.source) ?? 0;
    copies.set(sheet.source, copy + 1);
    return { ...sheet, name: names[at], copy };
  });
}

/** Which rows of one sheet each part gets. */
export interface RowsByPart {
  /** By part. */
  maps: RowMap[];
  /** By subtotal or band: the parts that have rows of its group. */
  subtotals: Map<number, number[]>;
}

export function rowsByPartOf(sheet: SplitSheet, parts: number, partOf: (row: number) => number): RowsByPart {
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
