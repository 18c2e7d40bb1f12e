import type { Workbook } from '#workbook';
import type { OutputSheet } from '../package/index.js';
import { distinctNames, SHEET_NAMES } from '../plan/names.js';
import type { Plan } from '../plan/plan.js';
import { RowMap } from '../row-map.js';
import type { SourceSheet, SplitSheet } from '../source-sheet.js';
import { type Shares, sharesOf } from './shares.js';

/** The sheets that go into the parts. `split` is in the order that the plan counts them in. */
export interface Travellers {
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
  shares: Shares[];
}

/** Decides which sheets each workbook has, under what names and with which rows. */
export function arrange({ split, kept }: Travellers, plan: Plan): Arrangement {
  const shares = split.map((sheet, nth) => sharesOf(sheet, plan.parts.length, (row) => plan.partOf(nth, row)));
  const placed = (source: SourceSheet, rows: RowMap, part?: number): Placement => {
    return { source, layout: source.layout, name: source.name, rows, part, copy: 0 };
  };
  const whole = kept.map((source) => placed(source, RowMap.WHOLE));
  const byPart = plan.parts.map((_, part) => split.map((source, nth) => placed(source, shares[nth].maps[part], part)));

  const inTabOrder = (sheets: Placement[]): Placement[] => {
    const tabOf = ({ source, part }: Placement): number =>
      (plan.asSheets && part !== undefined ? split[0] : source).sheet.entry.index;
    return [...sheets, ...whole].sort((one, other) => tabOf(one) - tabOf(other));
  };
  const books = plan.asSheets ? [sideBySide(byPart, plan, kept)] : byPart;
  return { books: books.map(inTabOrder), shares };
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
