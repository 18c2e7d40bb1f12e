/** A sheet may list what is the parts' own without naming a key, as a staff list does in a split by department. */
import { type Cell, keyOf, type Row, shownText } from '#workbook';

/** Fewer values than this may each be in one part by chance. */
export const FEWEST_PERSONAL_VALUES = 4;

/** A short number may stand on any sheet by chance. */
export const mayBeEntry = (shown: string): boolean => /\p{L}|^\d{4,}$/u.test(shown);

export const spellingOf = (cell: Cell | undefined): string => keyOf(shownText(cell)).toLowerCase();

/** For each column of the table: of each value that `listing` has too, the places of the records that hold it. */
export function entriesListed(listing: readonly Row[], records: readonly Row[]): number[][][] {
  const texts = new Set(listing.flatMap(({ cells }) => cells.map(spellingOf)).filter(mayBeEntry));
  const columns: Map<string, number[]>[] = [];
  for (const [nth, { cells }] of records.entries()) {
    for (const [at, value] of Array.from(cells, spellingOf).entries()) {
      if (!texts.has(value)) continue;
      const places = (columns[at] ??= new Map<string, number[]>());
      if (!places.get(value)?.push(nth)) places.set(value, [nth]);
    }
  }
  // A value that comes only once is one part's whatever it is, as a rare article of a price list is.
  return columns
    .flatMap((places) => [[...places.values()].filter(({ length }) => length > 1)])
    .filter(({ length }) => length >= FEWEST_PERSONAL_VALUES);
}

/** Whether nearly all the entries of some column stay within a part. `parts` has each record's. */
export const areOwnEntries = (columns: readonly number[][][], parts: readonly unknown[]): boolean =>
  columns.some((entries) => {
    const own = entries.filter(([first, ...rest]) => rest.every((nth) => parts[nth] === parts[first]));
    return 10 * (entries.length - own.length) < entries.length && own.some(([nth]) => parts[nth] !== parts[own[0][0]]);
  });
