import type { FramedSheet, FramedTable } from '../../plan/frame.js';
import type { Plan } from '../../plan/plan.js';
import { exactLookupsIn, idOfLookup } from '../../source/formulas/lookups.js';
import type { NameBook } from '../../source/formulas/reads.js';
import type { SourceCell } from '../../source/source-row.js';

/**
 * The cells of the lists in which each part looks up rows of its own, as it does its staff's salaries. Each comes with
 * the parts that find its row, which may be none.
 */
export function findersOfCells(
  { id, frame }: FramedSheet,
  split: readonly FramedTable[],
  plan: Plan,
  names: NameBook,
): Map<SourceCell, Set<number>> {
  const finders = new Map<SourceCell, Set<number>>();
  for (const [nth, { log, table, rowsFound, id: own }] of split.entries()) {
    const lookups = log.formulaUses.flatMap(({ tokens, top }) => exactLookupsIn(tokens, own, top, names));
    for (const [lookupId, found] of rowsFound ?? []) {
      const same = lookups.filter((lookup) => lookup.searched.sheet === id && idOfLookup(lookup) === lookupId);
      if (same.length === 0) continue;
      const byRow = new Map<number, Set<number>>();
      for (let row = table.body.top; row <= table.body.bottom; row++) {
        const [at, part] = [found.at(row), plan.partOf(nth, row)];
        if (at > 0 && part >= 0) byRow.set(at, (byRow.get(at) ?? new Set<number>()).add(part));
      }
      const shared = [...byRow.values()].filter(({ size }) => size > 1).length;
      if (byRow.size < 2 || 2 * shared >= byRow.size) continue;
      const areas = new Map(
        same.flatMap(({ ranges }) => Array.from(ranges, ([{ text }, { area }]) => [text, area] as const)),
      );
      for (const cell of [...areas.values()].flatMap((area) => frame.cellsIn(area)))
        finders.set(cell, new Set([...(finders.get(cell) ?? []), ...(byRow.get(cell.row) ?? [])]));
    }
  }
  return finders;
}
