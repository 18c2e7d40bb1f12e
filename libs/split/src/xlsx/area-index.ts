import { type Area, areasAround, encloses, formatArea } from '#workbook';
import type { RowMap } from '../source/row-map.js';

/** Something that a part has, with what remains there of the areas that it covers. */
export interface Placed<Item> {
  item: Item;
  areas: Area[];
}

interface IndexedArea<Item> {
  item: Item;
  order: number;
  area: Area;
}

/** Up to so many entries are quicker to try one by one than to look up row by row. */
const FEW_AREAS = 16;

/** An area of this level is at most 2 ** level rows high, so it lies in one or two of that level's blocks of rows. */
const heightLevelOf = ({ top, bottom }: Area): number => 32 - Math.clz32(bottom - top);

/**
 * Finds the merges, links, rules or pictures that a part has. A sheet can have one on every row and be split into
 * thousands of parts, so the time to find them depends on the part's size, and neither on the sheet's nor on an area's.
 */
export class AreaIndex<Item> {
  private readonly entries: IndexedArea<Item>[] = [];
  /** By level, then by block. */
  private readonly levels = new Map<number, IndexedArea<Item>[][]>();

  constructor(items: Iterable<Item>, areasOf: (item: Item) => Area[]) {
    for (const item of items) {
      for (const area of areasOf(item)) this.entries.push({ item, area, order: this.entries.length });
    }
    for (const entry of this.entries) {
      const level = heightLevelOf(entry.area);
      const blocks = this.levels.get(level) ?? [];
      this.levels.set(level, blocks);
      for (let block = entry.area.top >> level; block <= entry.area.bottom >> level; block++) {
        (blocks[block] ??= []).push(entry);
      }
    }
  }

  /** In the source's order. */
  within(rows: RowMap): Placed<Item>[] {
    return place(this.near(rows), rows, (landed) => [landed]);
  }

  /** For notes and validations, of which a cell can have only one. Those that move give way to those that are pinned. */
  withoutOverlaps(rows: RowMap): Placed<Item>[] {
    const entries = this.near(rows);
    const pinned = new Set(
      entries.map(({ area }) => area).filter((area) => rows.pinned.some((still) => encloses(still, area))),
    );
    return place(entries, rows, (landed, source) => {
      let rest = [landed];
      if (pinned.has(source)) return rest;
      for (const hole of pinned) rest = rest.flatMap((area) => areasAround(area, hole));
      return rest;
    });
  }

  private near(rows: RowMap): IndexedArea<Item>[] {
    if (this.entries.length <= FEW_AREAS) return this.entries;
    const found = new Set<IndexedArea<Item>>();
    for (const [level, blocks] of this.levels) {
      const visit = (from: number, to: number): void => {
        for (let block = from; block <= Math.min(to, blocks.length - 1); block++) {
          if (block in blocks) for (const entry of blocks[block]) found.add(entry);
        }
      };
      visit(0, rows.first >> level);
      visit(rows.last >> level, Infinity);
      for (const { top, bottom } of rows.pinned) visit(top >> level, bottom >> level);
      for (let at = 0, previous = -1; at < rows.rows.length; at++) {
        const block = rows.rows[at] >> level;
        if (block !== previous) visit(block, block);
        previous = block;
      }
    }
    return [...found].sort((one, other) => one.order - other.order);
  }
}

function place<Item>(
  entries: readonly IndexedArea<Item>[],
  rows: RowMap,
  trim: (landed: Area, source: Area) => Area[],
): Placed<Item>[] {
  const placed: Placed<Item>[] = [];
  for (const { item, area } of entries) {
    const landed = rows.area(area);
    const areas = landed ? trim(landed, area) : [];
    const previous = placed.at(-1);
    if (previous?.item === item) previous.areas.push(...areas);
    else if (areas.length > 0) placed.push({ item, areas });
  }
  return placed;
}

/** As an `sqref` attribute spells them. */
export const formatAreas = (areas: Area[]): string => areas.map(formatArea).join(' ');
