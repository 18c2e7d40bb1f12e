/** A column with more values than this is no list of categories. */
const MOST_CATEGORIES = 50;
const FEW_CATEGORIES = 12;
const SEVERAL_PARTS = -1;

/** What a column's title or the plan says that it holds. */
export type Holds = 'keys' | 'people' | 'categories';

/** Tells a column that tells rows apart, such as customers, from one of words that all groups use, such as statuses. */
export class ColumnProfile {
  private readonly values = new Map<string | number, { owner: number; cells: number }>();
  private verdict?: boolean;

  constructor(readonly holds: readonly Holds[] = []) {
    if (holds.includes('keys') || holds.includes('people')) this.verdict = true;
  }

  add(value: string | number, part: number): void {
    if (this.verdict) return;
    const known = this.values.get(value);
    if (known) {
      known.cells++;
      if (known.owner !== part) known.owner = SEVERAL_PARTS;
    } else if (this.values.set(value, { owner: part, cells: 1 }).size > MOST_CATEGORIES) this.verdict = true;
  }

  /** Asked once every row has been added. */
  get tellsRowsApart(): boolean {
    return (this.verdict ??= !this.hasCategories());
  }

  /** Categories are few, and parts share them. */
  private hasCategories(): boolean {
    const { size } = this.values;
    let [cells, shared] = [0, 0];
    for (const value of this.values.values()) {
      cells += value.cells;
      if (value.owner === SEVERAL_PARTS) shared += value.cells;
    }
    if (size <= FEW_CATEGORIES) return 3 * shared >= cells || this.holds.includes('categories');
    return 2 * shared >= cells && cells >= 3 * size;
  }
}
