import { type Area, cellArea, columnLetters, encloses, parseColumn, type Row, shownText } from '#workbook';
import type { Column, Table } from '../table.js';
import { filledColumns } from './pick-header.js';

const oneLine = (title: string): string => title.replace(/\s+/g, ' ').trim();

/** Titles are equal whatever their letter case, character width and spaces. */
export const comparableTitle = (title: string): string =>
  title
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .toLowerCase();

export function columnsOf(header: Row[], body: Row[], merges: Area[]): Column[] {
  const textAt = (row: number, column: number): string => {
    const merge = merges.find((range) => encloses(range, cellArea(row, column)));
    const { top, left } = merge ?? { top: row, left: column };
    return oneLine(shownText(header.find(({ number }) => number === top)?.cells[left - 1]));
  };
  const used = [...new Set([...header, ...body].flatMap(filledColumns))].sort((one, other) => one - other);

  let group: string | undefined;
  const named = used.map((at) => {
    const texts = header.map(({ number }) => textAt(number, at + 1));
    const [title = '', parent] = [...new Set(texts.filter(Boolean))].reverse();
    // Without merges, a group's title stands only over its first column.
    group = texts[0] === '' && title !== '' ? (parent ?? group) : parent;
    return { column: at + 1, letter: columnLetters(at + 1), title, parent: group };
  });

  const uses = new Map<string, number>();
  for (const { title } of named) uses.set(comparableTitle(title), (uses.get(comparableTitle(title)) ?? 0) + 1);
  const namesOne = (title: string): boolean => /^[^$]/.test(title) && uses.get(comparableTitle(title)) === 1;
  return named.map((column) => ({ ...column, value: namesOne(column.title) ? column.title : `$${column.letter}` }));
}

type ColumnRange = Pick<Table, 'left' | 'right'>;

/** A column that a merged title covers is not empty. */
export function widestRun(columns: readonly Column[], merges: Area[]): ColumnRange {
  const runs: { left: number; right: number }[] = [];
  for (const { column } of columns) {
    const run = runs.at(-1);
    const joins =
      run && (run.right === column - 1 || merges.some((to) => to.left <= run.right && to.right >= column - 1));
    if (joins) run.right = column;
    else runs.push({ left: column, right: column });
  }
  const widest = runs.reduce((best, run) => (run.right - run.left > best.right - best.left ? run : best));
  return firstCopy(columns, widest);
}

/** A long list is often printed as two side by side, each under the same titles. The table is the first of them. */
function firstCopy(columns: readonly Column[], { left, right }: ColumnRange): ColumnRange {
  const names = columns
    .filter(({ column }) => left <= column && column <= right)
    .map(({ title, parent = '' }) => title && comparableTitle(parent + title));
  const width = names.indexOf(names[0], 1);
  const repeats =
    width > 1 && names.length % width === 0 && names.every((name, at) => name && name === names[at % width]);
  return { left, right: repeats ? left + width - 1 : right };
}

/** The table with these columns among its own: the unbroken run around them, if they lie outside it. */
export function including<Found extends Table>(table: Found, wanted: readonly Column[]): Found {
  const numbers = wanted.map(({ column }) => column);
  if (numbers.every((column) => table.left <= column && column <= table.right)) return table;
  const used = new Set(table.columns.map(({ column }) => column));
  let [left, right] = [Math.min(...numbers), Math.max(...numbers)];
  while (used.has(left - 1)) left--;
  while (used.has(right + 1)) right++;
  const copy = firstCopy(table.columns, { left, right });
  const width = copy.right - copy.left + 1;
  const start = left + Math.floor((Math.min(...numbers) - left) / width) * width;
  return Math.max(...numbers) < start + width
    ? { ...table, left: start, right: start + width - 1 }
    : { ...table, left, right };
}

/**
 * The columns that a name could mean: by title, else by group and title ("Contact Phone"), else by letter.
 * `$C` is always the letter. More than one means that the name is ambiguous.
 */
export function findColumns({ columns }: Pick<Table, 'columns'>, name: string): Column[] {
  const letters = name.trim();
  const byLetter = (letter: string): Column[] => columns.filter(({ column }) => column === parseColumn(letter));
  if (/^\$[A-Za-z]{1,3}$/.test(letters)) {
    const column = parseColumn(letters.slice(1));
    const found = byLetter(letters.slice(1));
    // A column without a title may have its first value far down.
    const isInside = column && column > columns[0].column && column < columns[columns.length - 1].column;
    return found.length === 0 && isInside
      ? [{ column, letter: columnLetters(column), title: '', value: letters }]
      : found;
  }
  const wanted = comparableTitle(name);
  const matches = [
    columns.filter(({ title }) => title !== '' && comparableTitle(title) === wanted),
    columns.filter(({ title, parent }) => parent && comparableTitle(parent + title) === wanted),
    byLetter(letters),
  ];
  return matches.find((found) => found.length > 0) ?? [];
}
