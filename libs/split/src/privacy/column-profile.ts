import { looksLikeName } from './personal-names.js';

/** A column with more values than this is no list of categories. */
const MOST_CATEGORIES = 50;
const FEW_CATEGORIES = 12;
const SEVERAL_PARTS = -1;

/** What a column's title or the plan says that it holds. */
export type Holds = 'keys' | 'people' | 'categories' | 'things';

/**
 * `distinct` values tell rows apart, as customers do. `categories` are words that all groups use, as statuses are.
 * A `mixed` column has a few values, of which only some are in several parts, so it may be either.
 */
export type Variety = 'distinct' | 'mixed' | 'categories';

export class ColumnProfile {
  private readonly values = new Map<string | number, { owner: number; cells: number }>();
  private verdict?: Variety;
  private mayBeNames?: boolean;

  constructor(readonly holds: readonly Holds[] = []) {
    if (holds.includes('keys') || holds.includes('people')) this.verdict = 'distinct';
  }

  get isSettled(): boolean {
    return this.holds.includes('people') || this.values.size > MOST_CATEGORIES;
  }

  add(value: string | number, part: number): void {
    if (this.isSettled) return;
    const known = this.values.get(value);
    if (known) {
      known.cells++;
      if (known.owner !== part) known.owner = SEVERAL_PARTS;
    } else if (this.values.set(value, { owner: part, cells: 1 }).size > MOST_CATEGORIES) this.verdict = 'distinct';
  }

  /** Asked once every row has been added. */
  get variety(): Variety {
    return (this.verdict ??= this.judge());
  }

  /** Whether its values are the names of people or firms, whatever its title's language. Asked last, too. */
  get holdsNames(): boolean {
    return (this.mayBeNames ??=
      this.holds.includes('people') || (!this.holds.includes('things') && this.hasMostlyNames()));
  }

  private hasMostlyNames(): boolean {
    return 3 * [...this.values.keys()].filter((value) => looksLikeName(String(value))).length > 2 * this.values.size;
  }

  /** Categories are few, and parts share them. */
  private judge(): Variety {
    const { size } = this.values;
    if (size <= FEW_CATEGORIES && this.holds.includes('categories')) return 'categories';
    const all = [...this.values.values()];
    const shared = all.filter(({ owner }) => owner === SEVERAL_PARTS);
    const [cells, sharedCells] = [all, shared].map((some) => some.reduce((sum, value) => sum + value.cells, 0));
    const isShared = size <= FEW_CATEGORIES ? 3 * sharedCells >= cells : 2 * sharedCells >= cells && cells >= 3 * size;
    if (!isShared || this.hasMostlyNames()) return 'distinct';
    return 2 * shared.length >= size ? 'categories' : 'mixed';
  }
}
