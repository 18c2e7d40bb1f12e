import { type Area, formatArea } from '#workbook';
import type { CommonItem } from '../privacy/common-item.js';
import type { SheetLayout } from '../source/layout.js';
import type { RowMap } from '../source/row-map.js';
import { isKeptWhole } from '../source/scan-rows.js';
import { ALL_PARTS, type CellOwners, NO_PART } from './cells/cell-owners.js';

/** What covers more rows than this is taken to reach every part, without a look at each. */
const MOST_ROWS_OF_ONE_PART = 1_000;

type ItemContent = Omit<CommonItem, 'where' | 'audience'>;

/** Gathers all that the package holds for the gate to judge. Each feature asks about its items when a part is packed. */
export class CommonContent {
  readonly items: CommonItem[] = [];
  /** By `placeOf` their cells. A comment is kept in up to three files, which must agree. */
  readonly comments = new Map<string, CommonItem>();
  /** By what each table is called. */
  readonly tableNames = new Map<string, CommonItem>();
  private readonly owners: Map<SheetLayout, CellOwners>;
  private readonly waiting: (() => void)[] = [];

  constructor(readonly sheets: readonly CellOwners[]) {
    this.owners = new Map(sheets.map((owners) => [owners.layout, owners]));
  }

  add(item: CommonItem): CommonItem {
    this.items.push(item);
    return item;
  }

  /** For what goes with some cells, or without any with the whole sheet. In one part's rows it is that part's own. */
  addOn(layout: SheetLayout, areas: readonly Area[], content: ItemContent): CommonItem {
    const audience = this.audienceOf(layout, areas);
    const figures = audience?.length === 1 ? 'own' : undefined;
    return this.add({ figures, ...content, where: whereOn(layout, areas.at(0)), audience });
  }

  /** For what is known only once `values` are loaded. */
  addLater(add: () => void): void {
    this.waiting.push(add);
  }

  finish(): readonly CommonItem[] {
    for (const add of this.waiting.splice(0)) add();
    return this.items;
  }

  /** Where a sheet's table lies. */
  frameOf(layout: SheetLayout): RowMap | undefined {
    return this.owners.get(layout)?.frame;
  }

  /** The parts that get any of these cells; undefined for all. A sheet that was asked for whole is not judged. */
  audienceOf(layout: SheetLayout, areas: readonly Area[]): number[] | undefined {
    const owners = this.owners.get(layout);
    if (!owners || isKeptWhole(owners.frame)) return [];
    const parts = new Set<number>();
    for (const { top, left, bottom, right } of areas) {
      if (bottom - top > MOST_ROWS_OF_ONE_PART) return undefined;
      for (let row = top; row <= bottom; row++) {
        parts.add(owners.of(row, left));
        if (right > left) parts.add(owners.ofWholeRow(row));
      }
    }
    parts.delete(NO_PART);
    return areas.length === 0 || parts.has(ALL_PARTS) ? undefined : [...parts];
  }
}

export const whereOn = ({ sheet }: SheetLayout, area?: Area): string =>
  area ? `${sheet.name}!${formatArea(area)}` : sheet.name;
