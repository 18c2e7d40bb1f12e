import { type FormSheet, ID_TITLE } from '#contract';
import { isBlank, type Row, shownText } from '#workbook';
import { comparableTitle } from '#table';
import { type HeldSheet, idIn } from './held-sheet.js';

const ROWS_SEARCHED = 200;

export interface ColumnMatch {
  /** By a column that was sent, where it is now. One that is gone has no entry. */
  placeOf: ReadonlyMap<number, number>;
  /** The columns that were sent, with their titles. */
  titles: ReadonlyMap<number, string>;
  renamed: number[];
  /** Of the returned file, and only those that hold something. */
  added: number[];
  /** The last row of the returned file's header, or 0. */
  headerRow: number;
}

/** The columns that hold anything from the header down, each with what the header says above it. */
function columnsOf(rows: readonly Row[], top: number, bottom: number, also: readonly number[]): Map<number, string> {
  const used = new Set(also);
  for (const { number, cells } of rows)
    if (number >= top) for (let at = 0; at < cells.length; at++) if (!isBlank(cells[at])) used.add(at + 1);
  const header = rows.filter(({ number }) => top <= number && number <= bottom);
  const titleOf = (column: number): string =>
    header.flatMap(({ cells }) => shownText(cells[column - 1]).trim() || []).join(' ');
  return new Map([...used].sort((one, other) => one - other).map((column) => [column, titleOf(column)]));
}

/** By how many rows the header has moved. Undefined if it is gone. */
function headerShift(sent: HeldSheet, returned: HeldSheet, form: FormSheet): number | undefined {
  const titleRow = ({ rows, idColumn }: HeldSheet): Row | undefined =>
    rows.find((row) => idIn(row, idColumn) === ID_TITLE);
  const [from, to] = [titleRow(sent), titleRow(returned)];
  if (from && to) return to.number - from.number;
  const header = sent.rows.find(({ number }) => number === form.header.bottom);
  if (!header || form.header.bottom < form.header.top) return undefined;
  const titles = new Set(header.cells.map((cell) => comparableTitle(shownText(cell))));
  const likeness = ({ cells }: Row): number =>
    cells.filter((cell) => !isBlank(cell) && titles.has(comparableTitle(shownText(cell)))).length;
  const [best] = returned.rows.slice(0, ROWS_SEARCHED).sort((one, other) => likeness(other) - likeness(one));
  return likeness(best) > 1 ? best.number - header.number : undefined;
}

function byTitle(columns: ReadonlyMap<number, string>): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [column, title] of columns) {
    const key = comparableTitle(title);
    if (key) groups.set(key, [...(groups.get(key) ?? []), column]);
  }
  return groups;
}

/** Finds the columns by their titles. Those that are left are the same only if as many stand between the same neighbours. */
export function matchColumns(sent: HeldSheet, returned: HeldSheet, form: FormSheet): ColumnMatch {
  const { top, bottom } = form.header;
  const shift = headerShift(sent, returned, form);
  const titles = columnsOf(sent.rows, top, bottom, form.asked);
  const found =
    shift === undefined
      ? columnsOf(returned.rows, top, 0, returned.idColumn === form.idColumn ? form.asked : [])
      : columnsOf(returned.rows, top + shift, bottom + shift, []);

  const placeOf = new Map([[form.idColumn, returned.idColumn]]);
  const foundByTitle = byTitle(found);
  // Columns of one title, such as each quarter's `Actual`, go with the column that their group begins with.
  const groupPlaces = new Map<number, number>();
  const alike = byTitle(titles);
  let groupPlace = 0;
  for (const [column, title] of titles) {
    const [sentAt, foundAt] = [alike, foundByTitle].map((columns) => columns.get(comparableTitle(title)));
    if (sentAt?.length === 1 && foundAt?.length === 1) [groupPlace] = foundAt;
    groupPlaces.set(column, groupPlace);
  }
  for (const [title, columns] of alike) {
    const places = foundByTitle.get(title) ?? [];
    if (places.length !== columns.length) continue;
    columns.sort((one, other) => groupPlaces.get(one)! - groupPlaces.get(other)!);
    for (const [nth, column] of columns.entries()) if (column !== form.idColumn) placeOf.set(column, places[nth]);
  }

  const taken = new Set(placeOf.values());
  const renamed: number[] = [];
  let [gap, previous]: [number[], number] = [[], 0];
  for (const column of [...titles.keys(), Infinity]) {
    const place = column === Infinity ? Infinity : placeOf.get(column);
    if (place === undefined) {
      gap.push(column);
      continue;
    }
    const between = [...found.keys()].filter((other) => previous < other && other < place && !taken.has(other));
    for (const [nth, lost] of between.length === gap.length ? gap.entries() : []) {
      placeOf.set(lost, between[nth]);
      taken.add(between[nth]);
      if (shift !== undefined && found.get(between[nth]) !== titles.get(lost)) renamed.push(lost);
    }
    [gap, previous] = [[], place];
  }

  const headerRow = shift === undefined ? 0 : bottom + shift;
  const holdsValues = (column: number): boolean =>
    returned.rows.some(({ number, cells }) => number > headerRow && !isBlank(cells[column - 1]));
  const added = [...found.keys()].filter((column) => !taken.has(column) && holdsValues(column));
  placeOf.delete(form.idColumn);
  titles.delete(form.idColumn);
  return { placeOf, titles, renamed, added, headerRow };
}
