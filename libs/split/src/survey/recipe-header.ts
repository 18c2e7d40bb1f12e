/** A sheet's columns as a recipe knows them: all of them, also those that have no title and begin far down. */
import { type Column, findHeader, mayLackHeader, type Table } from '#table';
import {
  CellType,
  columnLetters,
  isBlank,
  type Row,
  rowScannerFor,
  type RowView,
  type Sheet,
  shownText,
  XlsxSheet,
} from '#workbook';

export type Header = Pick<Table, 'sheet' | 'columns'>;

function columnAt(column: number, title = ''): Column {
  const letter = columnLetters(column);
  return { column, letter, title, value: `$${letter}` };
}

/** The header, and the other columns among `filled`. */
export function withUntitled({ sheet, columns }: Header, filled: Iterable<number>): Header {
  const known = new Set(columns.map(({ column }) => column));
  const untitled = [...filled].filter((column) => !known.has(column)).map((column) => columnAt(column));
  return { sheet, columns: [...columns, ...untitled].sort((one, other) => one.column - other.column) };
}

/** Adds the columns in which this row has a value or a formula. */
export function noteFilled({ cellCount, type, column, formulaStart, formulaEnd }: RowView, filled: Set<number>): void {
  for (let cell = 0; cell < cellCount; cell++)
    if (type[cell] !== CellType.Blank || formulaEnd[cell] > formulaStart[cell]) filled.add(column[cell]);
}

/** A pass before the survey, so that one question can name all that is new. */
async function columnsInUse(sheet: Sheet, firstRow: number): Promise<Set<number>> {
  const filled = new Set<number>();
  if (!(sheet instanceof XlsxSheet)) {
    for await (const { rows } of sheet.rows())
      for (const { number, cells } of rows)
        for (let at = 0; number >= firstRow && at < cells.length; at++) if (cells[at]) filled.add(at + 1);
    return filled;
  }
  const scanner = rowScannerFor(sheet.entry.path);
  for await (const run of sheet.stream())
    for (scanner.load(run); scanner.next();) if (scanner.row >= firstRow) noteFilled(scanner, filled);
  return filled;
}

/** Of a sheet that is split. */
export const wholeHeaderOf = async (table: Table): Promise<Header> =>
  withUntitled(table, await columnsInUse(table.sheet, table.firstRow));

/** Notes and labelled figures have none. */
function titlesOf(table: Table): Column[] {
  const titled = table.columns.filter(({ title }) => title);
  const hasRows = table.sample.some(({ number }) => number >= table.firstRow);
  return titled.length > 1 && hasRows && !mayLackHeader(table) ? titled : [];
}

/** The titles of further tables: a row of words after an empty one, over a row with figures. */
function lowerTitles({ sample, firstRow }: Table): Column[] {
  const filledIn = ({ cells }: Row): Row['cells'] => cells.filter((cell) => !isBlank(cell));
  const isWords = (row: Row): boolean => filledIn(row).every((cell) => cell?.type === 'text');
  const headers = sample.filter((row, at) => {
    const [before, after] = [sample.at(at - 1), sample.at(at + 1)];
    const begins = row.number > firstRow && before && (before.number < row.number - 1 || filledIn(before).length === 1);
    return begins && filledIn(row).length > 1 && isWords(row) && after?.number === row.number + 1 && !isWords(after);
  });
  return headers.flatMap(({ cells }) =>
    cells.flatMap((cell, at) => (isBlank(cell) ? [] : columnAt(at + 1, shownText(cell).trim()))),
  );
}

/** Of a sheet that is kept whole or recomputed. Once it is surveyed, its `filled` columns are known. */
export async function headerBeside(sheet: Sheet, filled?: Iterable<number>): Promise<Header> {
  const table = await findHeader(sheet, {});
  const columns = table ? [...titlesOf(table), ...lowerTitles(table)] : [];
  return withUntitled({ sheet, columns }, filled ?? (await columnsInUse(sheet, 1)));
}
