import { JobError, type SplitOptions, text } from '#contract';
import { findColumns } from '#table';
import type { FramedTable } from '../plan/frame.js';

/** For each sheet that is split, the columns that `fill_in` names, in order. A name must fit one of the sheets. */
export function askedColumns(sheets: readonly FramedTable[], options: SplitOptions): number[][] {
  const asked = sheets.map(() => new Set<number>());
  for (const column of [options.fill_in ?? []].flat()) {
    const found = sheets.map(({ table }) => findColumns(table, column).map((each) => each.column));
    if (found.flat().length === 0)
      throw new JobError('invalid_option', text('fill_in_missing', { column, sheet: sheets[0].name }));
    for (const [nth, { frame }] of sheets.entries()) {
      if (found[nth].some((number) => frame.dropped.includes(number)))
        throw new JobError('invalid_option', text('fill_in_left_out', { column }));
      for (const number of found[nth]) asked[nth].add(number);
    }
  }
  return asked.map((columns) => [...columns].sort((one, other) => one - other));
}
