import type { Group } from './groups.js';

/** A text without its letter case and character width. Unlike NFKC alone, this keeps `m²` and `m2` apart. */
export const plainSpelling = (text: string): string =>
  text.replace(/[\u3000\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC')).toLowerCase();

/** The groups whose keys differ only in letter case or width, together. Sets and members keep their order. */
export function bySpelling(groups: readonly Group[]): Group[][] {
  const sets = new Map<string, Group[]>();
  for (const group of groups) {
    const spelling = JSON.stringify(group.key.map(plainSpelling));
    const set = sets.get(spelling);
    if (set) set.push(group);
    else sets.set(spelling, [group]);
  }
  return [...sets.values()];
}

/** One group under the commonest spelling, else the first. */
export const merged = (set: readonly Group[]): Group => ({
  key: set.reduce((best, group) => (group.rows > best.rows ? group : best)).key,
  rows: set.reduce((sum, group) => sum + group.rows, 0),
});
