/** A recomputed sheet may hold lists in which each part looks up rows of its own, as it does its staff's salaries. */
import type { Area, Token } from '#workbook';
import type { FramedSheet, FramedTable } from '../../plan/frame.js';
import { readColumn } from '../../plan/lookups.js';
import type { Plan } from '../../plan/plan.js';
import { exactLookupsIn, idOfLookup } from '../../source/formulas/lookups.js';
import type { NameBook } from '../../source/formulas/reads.js';
import { folded } from '../../source/formulas/values.js';
import type { SourceCell } from '../../source/source-row.js';
import { groupBy } from '../../source/xml-edit.js';

/** Each takes a pass over a column of the table. */
const MOST_SEARCHES = 16;

interface FoundRows {
  areas: readonly Area[];
  /** By a row of the list: the parts that find it. */
  byRow: Map<number, Set<number>>;
}

interface Searching {
  list: FramedSheet;
  table: FramedTable;
  partOf: (row: number) => number;
  names: NameBook;
}

/** A column of the table, whose values a formula may be looking for in the first column of `searched`. */
interface Search {
  column: number;
  searched: Area;
  areas: Area[];
  /** It takes only equal values, as SUMIF does. Other ways take the nearest, as a table of bands needs. */
  isExact: boolean;
}

function note(byRow: FoundRows['byRow'], row: number, part: number): void {
  if (row > 0 && part >= 0) byRow.set(row, (byRow.get(row) ?? new Set<number>()).add(part));
}

function foundByLookups({ list, table: { log, table, rowsFound, id }, partOf, names }: Searching): FoundRows[] {
  const lookups = log.formulaUses.flatMap(({ tokens, top }) => exactLookupsIn(tokens, id, top, names));
  return [...(rowsFound ?? [])].flatMap(([lookupId, found]) => {
    const same = lookups.filter((lookup) => lookup.searched.sheet === list.id && idOfLookup(lookup) === lookupId);
    if (same.length === 0) return [];
    const byRow: FoundRows['byRow'] = new Map();
    for (let row = table.body.top; row <= table.body.bottom; row++) note(byRow, found.at(row), partOf(row));
    const areas = new Map(
      same.flatMap(({ ranges }) => Array.from(ranges, ([{ text }, { area }]) => [text, area] as const)),
    );
    return { areas: [...areas.values()], byRow };
  });
}

const calls = (tokens: readonly Token[], names: RegExp): boolean =>
  tokens.some((token) => token.kind === 'function' && names.test(token.name));

/** As `SUMIF(Days!A:A,"<="&A2,Days!B:B)` does. It needs other rows than the one that is equal. */
const sumsUpToValue = (tokens: readonly Token[]): boolean =>
  tokens.some(({ text }) => /^"[<>]/.test(text) || (/^[<>]=?$/.test(text) && calls(tokens, /^SUMPRODUCT$/)));

function searchesOf({ list, table: { log, table, id }, names }: Searching): Search[] {
  const searches = new Map<string, Search>();
  for (const { tokens, top } of log.formulaUses) {
    if (table.roleOf(top) !== 'data' || sumsUpToValue(tokens)) continue;
    const lookups = exactLookupsIn(tokens, id, top, names);
    const others = tokens.filter((token) => !lookups.some(({ ranges }) => ranges.has(token)));
    const reads = others.flatMap((token) => names.areaOf(token, id, top) ?? []);
    const own = reads.filter(({ sheet, area }) => sheet === id && area.top === top && area.bottom === top);
    const ranges = reads.flatMap(({ sheet, area }) => (sheet === list.id && area.top < area.bottom ? area : []));
    for (const searched of ranges) {
      const areas = ranges.filter((area) => area.top === searched.top && area.bottom === searched.bottom);
      for (const { area } of own) {
        const search = { column: area.left, searched, areas, isExact: calls(tokens, /.IFS?$|^SUMPRODUCT$|^FILTER$/) };
        if (searches.size < MOST_SEARCHES) searches.set(JSON.stringify(search), search);
      }
    }
  }
  return [...searches.values()];
}

/** Whatever function a formula uses, a list is searched for a column's values if it has them. */
async function foundByValue(search: Search, { list, table, partOf }: Searching): Promise<FoundRows[]> {
  const { column, searched, areas, isExact } = search;
  const labels = list.frame.cellsIn({ ...searched, right: searched.left });
  // SUMIF takes the text 7 for the number.
  const byValue = groupBy(labels, ({ value }) => String(folded(value)));
  const byRow: FoundRows['byRow'] = new Map();
  let [found, missed] = [0, 0];
  await readColumn(table, column, table.table.body, (value, row) => {
    const [cells, part] = [byValue.get(String(value)), partOf(row)];
    if (part < 0) return;
    if (cells) found++;
    else missed++;
    for (const cell of cells ?? []) note(byRow, cell.row, part);
  });
  return missed <= (isExact ? found : 0) ? [{ areas, byRow }] : [];
}

/** The cells of such lists, each with the parts that find its row, which may be none. */
export async function findersOfCells(
  list: FramedSheet,
  split: readonly FramedTable[],
  plan: Plan,
  names: NameBook,
): Promise<Map<SourceCell, Set<number>>> {
  const all: FoundRows[] = [];
  for (const [nth, table] of split.entries()) {
    const searching = { list, table, names, partOf: (row: number) => plan.partOf(nth, row) };
    all.push(...foundByLookups(searching));
    for (const search of searchesOf(searching)) all.push(...(await foundByValue(search, searching)));
  }
  const finders = new Map<SourceCell, Set<number>>();
  for (const { areas, byRow } of all) {
    // Rows that the parts share are rates, and nobody's own.
    const shared = [...byRow.values()].filter(({ size }) => size > 1).length;
    if (byRow.size < 2 || 2 * shared >= byRow.size) continue;
    for (const cell of areas.flatMap((area) => list.frame.cellsIn(area)))
      finders.set(cell, new Set([...(finders.get(cell) ?? []), ...(byRow.get(cell.row) ?? [])]));
  }
  return finders;
}
