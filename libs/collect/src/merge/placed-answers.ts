/** Where the parts' answers and added rows go in the original. */
import { type JobContext, text } from '#contract';
import { formatCellRef } from '#workbook';
import type { AddedRow, Answer, AnswerBatch } from '../answers.js';
import { NewRows } from './new-rows.js';
import type { Patch, Patches } from './sheet-survey.js';

const CLASHES_NAMED = 50;

/** What counts of one part. */
export interface PartAnswers {
  part: number;
  answers: readonly AnswerBatch[];
  /** Only those that the owner chose. */
  appended: readonly AddedRow[];
}

export function newRowsOf(parts: readonly PartAnswers[]): Map<string, NewRows> {
  const bySheet = new Map<string, { counts: Map<number, number>; body: AddedRow['body'] }>();
  for (const { sheet, after, body } of parts.flatMap(({ appended }) => appended)) {
    const own = bySheet.get(sheet.toLowerCase()) ?? { counts: new Map<number, number>(), body };
    own.counts.set(after, (own.counts.get(after) ?? 0) + 1);
    bySheet.set(sheet.toLowerCase(), own);
  }
  return new Map([...bySheet].map(([id, { counts, body }]) => [id, new NewRows(counts, body)]));
}

/** By a sheet's name, at the rows that they have once the added ones are in. A cell with two different answers gets none. */
export function patchesOf(
  parts: readonly PartAnswers[],
  newRows: ReadonlyMap<string, NewRows>,
  { warn }: JobContext,
): Map<string, Patches> {
  const bySheet = new Map<string, Patches>();
  const taken = new Map<string, number>();
  const clashes = new Set<string>();
  const put = (sheet: string, part: number, cells: readonly Answer[], rowOf: (row: number) => number): void => {
    const patches = bySheet.get(sheet) ?? new Map<number, Patch[]>();
    bySheet.set(sheet, patches);
    for (const [source, column, value, isDate = false] of cells) {
      const row = rowOf(source);
      const earlier = patches.get(row) ?? [];
      const place = (): string => `${sheet}!${formatCellRef(row, column)}`;
      if (earlier.some((other) => other.column === column && other.value !== value)) clashes.add(place());
      const own = earlier.filter((other) => other.column !== column);
      if (clashes.size === 0 || !clashes.has(place())) own.push({ row, column, value, isDate, part });
      patches.set(
        row,
        own.sort((one, other) => one.column - other.column),
      );
    }
  };
  for (const { part, answers, appended } of parts) {
    const moved = (sheet: string): ((row: number) => number) => {
      const rows = newRows.get(sheet.toLowerCase());
      return (row) => rows?.rowOf(row) ?? row;
    };
    for (const { sheet, cells } of answers) put(sheet, part, cells, moved(sheet));
    for (const { sheet, after, cells } of appended) {
      const nth = (taken.get(`${after} ${sheet}`) ?? 0) + 1;
      taken.set(`${after} ${sheet}`, nth);
      put(sheet, part, cells, () => moved(sheet)(after) + nth);
    }
  }
  if (clashes.size > 0) warn(text('merge_clash', { cells: [...clashes].slice(0, CLASHES_NAMED) }));
  return bySheet;
}
