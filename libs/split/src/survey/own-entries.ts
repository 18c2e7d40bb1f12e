/** A sheet may list what is the parts' own without naming a key, as a staff list does in a split by department. */
import { type Cell, keyOf, type Row, shownText } from '#workbook';

/** Fewer values than this may each be in one part by chance. */
export const FEWEST_PERSONAL_VALUES = 4;

/** A short number may stand on any sheet by chance. */
export const mayBeEntry = (shown: string): boolean => /\p{L}|^\d{4,}$/u.test(shown);

export const entryTextOf = (cell: Cell | undefined): string => keyOf(shownText(cell)).toLowerCase();

/** For each column of the table: of each value that `listing` has too, the places of the records that hold it. */
export function entriesListed(listing: readonly Row[], records: readonly Row[]): number[][][] {
  const texts = new Set(listing.flatMap(({ cells }) => cells.map(entryTextOf)).filter(mayBeEntry));
  const columns: Map<string, number[]>[] = [];
  for (const [nth, { cells }] of records.entries()) {
    for (const [at, value] of Array.from(cells, entryTextOf).entries()) {
      if (!texts.has(value)) continue;
      const places = (columns[at] ??= new Map<string, number[]>());
      if (!places.get(value)?.push(nth)) places.set(value, [nth]);
    }
  }
  // A value that comes only once is one part's whatever it is, as a rare article of a price list is.
  return columns
    .flatMap((places) => [[...places.values()].filter(({ length }) => length > 1)])
    .filter(({ length }) => length > 1);
}

type Entries = readonly number[][];

function stayInParts(entries: Entries, parts: readonly unknown[]): boolean {
  const own = entries.filter(([first, ...rest]) => rest.every((nth) => parts[nth] === parts[first]));
  return 10 * (entries.length - own.length) < entries.length && own.some(([nth]) => parts[nth] !== parts[own[0][0]]);
}

/** Each is in all the records of its part, as a department's name is in a split by its code. */
const fillParts = (entries: Entries, parts: readonly unknown[]): boolean =>
  entries.every((places) => parts.filter((part) => part === parts[places[0]]).length === places.length);

/** Whether nearly all the entries of some column stay within a part, and not by chance. `parts` has each record's. */
export const areOwnEntries = (columns: readonly Entries[], parts: readonly unknown[]): boolean =>
  columns.some(
    (entries) => stayInParts(entries, parts) && (entries.length >= FEWEST_PERSONAL_VALUES || fillParts(entries, parts)),
  );
