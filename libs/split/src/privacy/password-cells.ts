/** Where passwords stand, found without trusting the header: a question may come before it is known, or be about a wrong one. */
import { JobError, type SplitOptions, text } from '#contract';
import { comparableTitle, mayLackHeader, namesPasswords, type Table } from '#table';
import {
  formatArea,
  type Input,
  isBlank,
  keyOf,
  overlaps,
  parseColumn,
  type Row,
  type Sheet,
  shownText,
} from '#workbook';
import type { WorkbookPlan } from '../plan/plan-workbook.js';
import type { Survey } from '../survey/survey.js';

/** Twice what a question reads of a sheet. */
const CELLS_READ = 400_000;
const LONGEST_TITLE = 200;
const ROWS_CHECKED = 5;

/** The column's name may be its group's title and its own, as `Login Code` is. */
function titleTestFor(name = ''): (shown: string) => boolean {
  const wanted = comparableTitle(name);
  return (shown) => {
    const title = shown.length > LONGEST_TITLE ? '' : comparableTitle(shown);
    return title !== '' && (title === wanted || (title.length > 1 && wanted.endsWith(title)) || namesPasswords(shown));
  };
}

/** On every sheet, the cells under a title of passwords. Also the column of that letter: of any sheet, until `table` is known. */
export async function* passwordCells(
  input: Input,
  { password_column: name, header_row = 1, first_row = header_row }: SplitOptions,
  table?: Table,
): AsyncGenerator<string[]> {
  const isTitle = titleTestFor(name);
  const letter = name ? parseColumn(name.trim().replace(/^\$/, '')) : undefined;
  for (const sheet of input.sheets) {
    /** By place in a row: how wide the row of its title is. */
    const widths = new Map<number, number>();
    const lettered = !table || table.sheet === sheet ? letter : undefined;
    let cellsRead = 0;
    for await (const { rows } of sheet.rows()) {
      const found: string[] = [];
      for (const { number, cells } of rows) {
        const titles = cells.flatMap((cell, at) => (cell?.type === 'text' && isTitle(cell.value) ? at : []));
        if (lettered && number > (table?.headerRow ?? 0) && cells[lettered - 1] && !widths.has(lettered - 1))
          widths.set(lettered - 1, cells.length);
        for (const [at, width] of widths) {
          // A comma too many moves the rest of a record to the right.
          const shift = input.format === 'csv' ? Math.max(0, cells.length - width) : 0;
          const shown = cells.slice(at, at + shift + 1).map(shownText);
          found.push(...shown.filter((each) => each !== name && !(titles.includes(at) && number <= first_row)));
        }
        for (const at of titles) if (!widths.has(at)) widths.set(at, cells.length);
        if (number >= first_row) cellsRead += cells.length;
      }
      yield found;
      if (cellsRead > CELLS_READ) break;
    }
  }
}

/** Every part gets the header and the titles, and a recipe holds the header. So none of them may be somebody's record. */
export function checkAboveData(table: Survey, name: string): void {
  const { sample, headerTop, headerRow, contacts, roleOf } = table;
  const isNamed = (shown: string): boolean => comparableTitle(shown) === comparableTitle(name);
  const common = sample.filter(({ number }) => number <= headerRow && ['title', 'header'].includes(roleOf(number)));
  const refuse = (row: number): never => {
    throw new JobError('invalid_option', text('password_above_data', { row }));
  };
  if (!contacts.password) {
    const isPassed = sample.some(({ number, cells }) => number < headerTop && cells.map(shownText).some(isNamed));
    return isPassed && headerRow >= headerTop ? refuse(headerRow) : undefined;
  }
  const { column, title } = contacts.password.source;
  if (title && (namesPasswords(title) || comparableTitle(name).endsWith(comparableTitle(title)))) return;
  const filled = ({ cells }: Row): number => cells.filter((cell) => !isBlank(cell)).length;
  const rows = common.filter(({ cells }) => !isBlank(cells[column - 1])).slice(-ROWS_CHECKED);
  const record = rows.findLast(({ number }) => mayLackHeader({ ...table, headerTop: number, headerRow: number }));
  if (record) refuse(record.number);
  // Records of nothing but words look like any header, but then the real one stands above.
  if (rows.some((row) => row.number < headerTop && filled(row) >= table.columns.length))
    refuse(rows[rows.length - 1].number);
}

/** A column of passwords is often looked up on another sheet, or beside the table. Those must then not go to everyone. */
export async function checkKeptSheets(sheets: readonly Sheet[], { files, split }: WorkbookPlan): Promise<void> {
  const passwords = new Set(files.flatMap(({ password }) => password ?? []));
  if (passwords.size < 2) return;
  const check = (where: string, texts: readonly string[]): void => {
    const found = new Set(texts.filter((shown) => passwords.has(shown)));
    // A few short numbers may be there by chance.
    if (2 * found.size > passwords.size || [...found].some((password) => !/^\d{1,5}$/.test(password)))
      throw new JobError('invalid_option', text('passwords_kept', { where }));
  };
  for (const { name, table, surroundings } of split) {
    for (const { area, spots } of table.blocks.filter(({ area }) => surroundings.some((kept) => overlaps(kept, area))))
      check(
        `${name}!${formatArea(area)}`,
        spots.map((spot) => keyOf(spot.text)),
      );
  }
  for (const sheet of sheets) {
    const found: string[] = [];
    for await (const { rows } of sheet.rows()) {
      const texts = rows.flatMap(({ cells }) => cells.map((cell) => keyOf(shownText(cell))));
      found.push(...new Set(texts.filter((shown) => passwords.has(shown))));
    }
    check(sheet.name, found);
  }
}
