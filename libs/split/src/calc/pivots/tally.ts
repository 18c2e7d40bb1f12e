/** A pivot table's items in one part, the records that pass its filters, and their figures. */
import { isTrue, type XmlElement } from '#workbook';
import { DIVISION_BY_ZERO, ErrorValue, significant, Unknown, type Value } from '../../source/formulas/values.js';
import { FIGURE_NAMES, listedFieldsOf, type PivotField, type Recipe } from '../../source/pivots/recipe.js';
import { STATISTICS } from '../functions/statistics.js';
import { caught } from '../grid.js';
import { itemKeyOf, type PartCache, type PartField } from './part-cache.js';

export interface Item {
  /** Its place in the part's cache. */
  readonly member: number;
  readonly value: Value;
  /** The source's settings for it, unless it is new since the last refresh. */
  readonly xml?: XmlElement;
  readonly isHidden: boolean;
}

export interface Listing {
  /** In the order shown. */
  readonly items: readonly Item[];
  readonly placeOfRecord: (record: number) => number;
  /** The place of the one item that a filter has chosen. */
  readonly chosen?: number;
}

/** The records that have one item of each field so far along an axis. */
export interface Branch {
  readonly id: number;
  /** Its item's place in its field. */
  readonly place: number;
  readonly children: Map<number, Branch>;
}

function ascending(one: Value, other: Value): number {
  const rank = (value: Value): number =>
    value === null ? 4 : ['number', 'string', 'boolean', 'object'].indexOf(typeof value);
  if (typeof one === 'string' && typeof other === 'string') return one.localeCompare(other, 'en');
  return rank(one) - rank(other) || Number(one) - Number(other) || 0;
}

function listingOf(
  settings: PivotField,
  { source, items, groups }: PartField,
  chosen: number | undefined,
  isFiltered: boolean,
): Listing {
  const members = groups ?? items;
  if (!members) throw new Unknown();
  const before = source.grouping?.labels ?? source.items;
  const known = new Map(settings.items.map((xml, at) => [itemKeyOf(before[Number(xml.attributes.x)] ?? null), at]));
  const all = members.labels.map((value, member) => ({ member, value, was: known.get(itemKeyOf(value)) }));
  if (groups?.limits && settings.order < 0) all.reverse();
  else if (!groups?.limits) {
    const isSortedAnew = settings.order !== 0 && all.some(({ was }) => was === undefined);
    all.sort((one, other) => {
      const byValue = (): number => (settings.order || 1) * ascending(one.value, other.value);
      return isSortedAnew ? byValue() : (one.was ?? Infinity) - (other.was ?? Infinity) || byValue();
    });
  }
  const isHidden = (was: number | undefined): boolean => was !== undefined && isTrue(settings.items[was].attributes.h);
  const hides = isFiltered && !all.every(({ was }) => isHidden(was));
  const places = new Int32Array(all.length);
  all.forEach(({ member }, place) => (places[member] = place));
  const picked = isFiltered && chosen !== undefined ? all.findIndex(({ was }) => was === chosen) : -1;
  return {
    items: all.map(({ member, value, was }) => ({
      member,
      value,
      xml: settings.items[was ?? -1],
      isHidden: hides && isHidden(was),
    })),
    placeOfRecord: (record) => places[members.ofRecord[record]],
    chosen: picked < 0 ? undefined : picked,
  };
}

export class Tally {
  /** By field. */
  listings = new Map<number, Listing>();
  rows!: Branch;
  columns!: Branch;
  /** By the ids of a row's branch and a column's. */
  private records: Map<number, number[]>[] = [];

  constructor(
    private readonly recipe: Recipe,
    private readonly cache: PartCache,
  ) {
    // As on a sheet, filters are cleared where they would hide all of a part's rows.
    let passing = this.filter(true);
    if (passing.length === 0) passing = this.filter(false);
    this.count(passing);
    for (const axis of ['rows', 'columns'] as const) {
      const field = recipe[axis][0];
      const { best } = recipe.fields[field] ?? {};
      if (!best) continue;
      const sizeOf = (branch: Branch): number => (best.isTop ? 1 : -1) * this.sizeOf(branch, axis, best.figure);
      const ranked = [...this[axis].children.values()].sort((one, other) => sizeOf(other) - sizeOf(one));
      const least = sizeOf(ranked[Math.min(ranked.length, Math.max(1, best.count || 1)) - 1]);
      const shown = new Set(ranked.filter((branch) => sizeOf(branch) >= least).map(({ place }) => place));
      this.count(passing.filter((record) => shown.has(this.listing(field).placeOfRecord(record))));
    }
  }

  listing(field: number): Listing {
    const listing = this.listings.get(field);
    if (!listing) throw new Unknown();
    return listing;
  }

  /** A figure of all that is under a branch, for sorting. */
  sizeOf(branch: Branch, axis: 'rows' | 'columns', figure: number): number {
    const value = axis === 'rows' ? this.plain(branch, this.columns, figure) : this.plain(this.rows, branch, figure);
    return typeof value === 'number' ? value : 0;
  }

  /** As the table shows it. Null where no record has both. */
  figureAt(row: Branch, column: Branch, figure: number): Value {
    const { shownAs } = this.recipe.figures[figure];
    const value = this.plain(row, column, figure);
    if (shownAs === 'normal' || value instanceof ErrorValue) return value;
    const whole = this.total(
      shownAs === 'percentOfRow' ? row : this.rows,
      shownAs === 'percentOfCol' ? column : this.columns,
      figure,
    );
    if (whole instanceof ErrorValue) return whole;
    return whole ? significant(Number(value) / Number(whole)) : DIVISION_BY_ZERO;
  }

  private readonly totals = new Map<string, Value>();

  private total(row: Branch, column: Branch, figure: number): Value {
    const key = `${row.id} ${column.id} ${figure}`;
    if (!this.totals.has(key)) this.totals.set(key, this.plain(row, column, figure));
    return this.totals.get(key) ?? null;
  }

  private plain(row: Branch, column: Branch, figure: number): Value {
    const { field, statistic } = this.recipe.figures[figure] ?? this.recipe.figures[0];
    const { values } = this.cache.fields[field];
    const numbers: number[] = [];
    let [filled, error]: [number, Value] = [0, null];
    for (const record of this.records[row.id].get(column.id) ?? []) {
      const value = values[record];
      if (value !== null) filled++;
      if (typeof value === 'number') numbers.push(value);
      else if (value instanceof ErrorValue) error ??= value;
    }
    if (filled === 0) return null;
    if (statistic === 'count' || statistic === 'countNums') return statistic === 'count' ? filled : numbers.length;
    return error ?? caught(() => significant(STATISTICS[statistic as keyof typeof STATISTICS](numbers)));
  }

  private filter(isFiltered: boolean): number[] {
    const { recipe, cache } = this;
    this.listings = new Map(
      listedFieldsOf(recipe).map((field) => {
        const chosen = recipe.filters.find((filter) => filter.field === field)?.chosen;
        return [field, listingOf(recipe.fields[field], cache.fields[field], chosen, isFiltered)];
      }),
    );
    const narrowing = [...this.listings.values()].filter(
      ({ items, chosen }) => chosen !== undefined || items.some((item) => item.isHidden),
    );
    const passing: number[] = [];
    for (let record = 0; record < cache.records; record++) {
      const passes = ({ items, chosen, placeOfRecord }: Listing): boolean =>
        chosen === undefined ? !items[placeOfRecord(record)].isHidden : placeOfRecord(record) === chosen;
      if (narrowing.every(passes)) passing.push(record);
    }
    return passing;
  }

  private count(passing: readonly number[]): void {
    const [down, across] = [this.recipe.rows, this.recipe.columns].map((axis) => {
      const listings = axis.filter((field) => field !== FIGURE_NAMES).map((field) => this.listing(field));
      let branches = 1;
      const path: Branch[] = [{ id: 0, place: 0, children: new Map() }];
      const follow = (record: number): void => {
        for (let depth = 0; depth < listings.length; depth++) {
          const [{ children }, place] = [path[depth], listings[depth].placeOfRecord(record)];
          let branch = children.get(place);
          if (!branch) children.set(place, (branch = { id: branches++, place, children: new Map() }));
          path[depth + 1] = branch;
        }
      };
      return { path, follow };
    });
    [this.rows, this.columns, this.records] = [down.path[0], across.path[0], [new Map<number, number[]>()]];
    for (const record of passing) {
      down.follow(record);
      across.follow(record);
      for (const row of down.path) {
        const byColumn = (this.records[row.id] ??= new Map<number, number[]>());
        for (const { id } of across.path) if (!byColumn.get(id)?.push(record)) byColumn.set(id, [record]);
      }
    }
  }
}
