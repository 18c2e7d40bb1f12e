import { JobError, type TableOptions, text } from '#contract';
import { type Area, type Cell, isBlank, type Row, type Sheet, shownText } from '#workbook';
import type { Table, TitleTest } from '../table.js';
import { columnsOf, widestRun } from './columns.js';
import { areDays, areWeekdays } from './days.js';
import { candidateAt, continuesHeader, filledColumns, firstWideRow, isWord, pickHeader } from './pick-header.js';

export type RowOptions = Pick<TableOptions, 'has_header' | 'header_row' | 'first_row' | 'last_row'>;

const SAMPLE_ROWS = 200;
const SAMPLE_CELLS = 200_000;
const MAX_HEADER_ROWS = 5;
const MAX_HEADER_MERGES = 2_000;
const UNIT = /^\s*[[(（].*[\])）]\s*$/;

/** The table on one sheet, or undefined if the sheet is empty. */
export async function findHeader<Source extends Sheet>(
  sheet: Source,
  options: RowOptions,
  isKnownTitle?: TitleTest,
): Promise<Table<Source> | undefined> {
  const { header_row: givenRow, first_row: firstRow = Infinity, last_row: lastRow } = options;
  if (options.has_header === false) return findHeaderless(sheet, options);
  const start = options.first_row ?? (givenRow ?? 1) + 1;
  if (start <= (givenRow ?? 1) || start > (lastRow ?? Infinity)) {
    throw new JobError('invalid_option', text('rows_out_of_order'));
  }
  const sample = await sampleOf(sheet, givenRow ?? options.first_row ?? 1);
  if (sample.length === 0) return undefined;

  const header = await headerAmong(sample, sheet, options, isKnownTitle);
  const merges = mayBeMerged(sample, header) ? await sheet.merges() : [];
  const nearby = merges
    .filter(({ top, bottom }) => Math.max(header.number - top, bottom - header.number) < MAX_HEADER_ROWS)
    .slice(0, MAX_HEADER_MERGES);
  const { top, bottom } = headerSpan(sample, header, nearby, firstRow);

  const headerRows = sample.filter(({ number }) => number >= top && number <= bottom);
  const body = sample.filter(({ number }) => number > bottom && number <= (lastRow ?? Infinity));
  const columns = columnsOf(headerRows, body, nearby);
  const { declaredTables, pivots } = await sheet.layout();
  const followsOn = body.at(0)?.number === bottom + 1;
  const titles = headerRows[headerRows.length - 1];
  const isNumbered =
    followsOn && firstRow > bottom + 1 && (numbersColumns(body) || namesDays(titles, body) || translates(titles, body));
  const hasUnits = isNumbered || (followsOn && holdsUnits(body));
  return {
    sheet,
    headerTop: top,
    headerRow: bottom,
    numberingRow: isNumbered ? bottom + 1 : undefined,
    firstRow: options.first_row ?? bottom + (hasUnits ? 2 : 1),
    lastRow,
    columns,
    ...widestRun(columns, nearby),
    sample,
    totalsRow: declaredTables.find(({ top }) => top === bottom)?.totalsRow,
    declared: [...declaredTables, ...pivots],
  };
}

async function findHeaderless<Source extends Sheet>(
  sheet: Source,
  options: RowOptions,
): Promise<Table<Source> | undefined> {
  const { header_row: givenRow, first_row: firstRow, last_row: lastRow } = options;
  if (givenRow) throw new JobError('invalid_option', text('header_row_without_header'));
  if ((firstRow ?? 1) > (lastRow ?? Infinity)) throw new JobError('invalid_option', text('rows_out_of_order'));
  const sample = await sampleOf(sheet, firstRow ?? 1);
  if (sample.length === 0) return undefined;
  const { declaredTables, pivots } = await sheet.layout();
  const declared = [...declaredTables, ...pivots];
  return withoutHeader({ sheet, sample, lastRow, declared }, firstRow ?? firstWideRow(sample).number);
}

/** The table as one whose first record is in this row. Its columns have letters, and no titles. */
export function withoutHeader<Source extends Sheet>(
  { sheet, sample, lastRow, declared }: Pick<Table<Source>, 'sheet' | 'sample' | 'lastRow' | 'declared'>,
  firstRow: number,
): Table<Source> {
  const body = sample.filter(({ number }) => number >= firstRow && number <= (lastRow ?? Infinity));
  const columns = columnsOf([], body.length > 0 ? body : [...sample], []);
  return {
    sheet,
    headerTop: firstRow,
    headerRow: firstRow - 1,
    firstRow,
    lastRow,
    columns,
    ...widestRun(columns, []),
    sample,
    declared,
  };
}

/** The first rows, and as many again from `around` on. */
async function sampleOf(sheet: Sheet, around: number): Promise<Row[]> {
  const sample: Row[] = [];
  let taken = 0;
  let cells = 0;
  for await (const { rows } of sheet.rows()) {
    for (const row of rows) {
      const isFarAbove = row.number < around - MAX_HEADER_ROWS;
      if ((isFarAbove && sample.length >= SAMPLE_ROWS) || row.cells.every(isBlank)) continue;
      sample.push(row);
      if (row.number <= around) continue;
      if (++taken === SAMPLE_ROWS || (cells += row.cells.length) > SAMPLE_CELLS) return sample;
    }
  }
  return sample;
}

async function headerAmong(sample: Row[], sheet: Sheet, options: RowOptions, isKnownTitle?: TitleTest): Promise<Row> {
  const { header_row: givenRow, first_row: firstRow = Infinity } = options;
  let header: Row | undefined;
  if (givenRow) header = sample.find(({ number }) => number === givenRow);
  else {
    header = pickHeader(sample, (await sheet.layout()).declaredTables, isKnownTitle);
    if (header.number >= firstRow) header = sample.findLast(({ number }) => number < firstRow);
  }
  if (header) return header;
  throw new JobError('invalid_option', text('header_row_empty', { sheet: sheet.name, row: givenRow ?? firstRow - 1 }));
}

/** Merges cost a pass over the sheet. They matter only if titles are missing or repeat, or the next row is empty. */
function mayBeMerged(sample: Row[], header: Row): boolean {
  const { filled, body, height } = candidateAt(sample, sample.indexOf(header));
  const titles = new Set(filled.map((column) => shownText(header.cells[column])));
  const hasGaps = filled.length < header.cells.length - filled[0] || body.some((at) => isBlank(header.cells[at]));
  return hasGaps || titles.size < filled.length || height === 0;
}

/** Grows the header from one row to all the rows that belong to it. */
function headerSpan(sample: Row[], header: Row, merges: Area[], firstRow: number): { top: number; bottom: number } {
  const rowAt = (number: number): Row | undefined => sample.find((row) => row.number === number);
  const titledMerges = merges.filter(({ top, left }) => !isBlank(rowAt(top)?.cells[left - 1]));

  const belongTogether = (number: number, isGoingDown: boolean): boolean => {
    const [upper, lower] = [rowAt(number), rowAt(number + 1)];
    const tall = titledMerges.filter(({ top, bottom }) => top <= number && bottom > number);
    if (!upper || !lower) return tall.length > 0;
    if (continuesHeader(upper, lower, sample)) return true;
    const groups = titledMerges.filter(
      ({ bottom, left, right }) =>
        bottom === number && filledColumns(lower).filter((at) => at >= left - 1 && at < right).length > 1,
    );
    const { isLabels, contrast, filled } = candidateAt(sample, sample.indexOf(lower));
    if (tall.length > 0) return !isGoingDown || groups.length > 0 || filled.every((at) => isWord(lower.cells[at]));
    const isTitled = (at: number): boolean => groups.some(({ left, right }) => at >= left - 1 && at < right);
    // One merge over the whole width is the sheet's title, whatever stands beside it.
    const isTitle = groups.length === 1 && filled.every(isTitled);
    const hasGroups = groups.length > 0 && filledColumns(upper).length > 1 && !isTitle;
    return hasGroups && (!isGoingDown || (isLabels && (contrast > 0 || filled.every(isTitled))));
  };

  let top = header.number;
  let bottom = header.number;
  while (bottom - top + 1 < MAX_HEADER_ROWS && bottom + 1 < firstRow && belongTogether(bottom, true)) bottom++;
  while (bottom - top + 1 < MAX_HEADER_ROWS && top > 1 && belongTogether(top - 1, false)) top--;
  return { top, bottom };
}

/** A row under the titles with only such as `[kg]`, or with only a word over some columns of figures. */
function holdsUnits(body: Row[]): boolean {
  const { row, filled, body: usual, contrast } = candidateAt(body, 0);
  const isOnlyOverFigures =
    contrast === filled.length && usual.some((at) => !filled.includes(at) && isWord(body[1].cells[at]));
  return isOnlyOverFigures || filled.every((at) => isWord(row.cells[at]) && UNIT.test(shownText(row.cells[at])));
}

/** Weekdays under days, or the reverse. Unlike a record, the row has no name before them. */
function namesDays(titles: Row, body: Row[]): boolean {
  const [row, next] = [body[0], body.at(1)];
  const filled = filledColumns(row);
  if (!next?.cells.slice(0, filled[0]).some(isWord)) return false;
  const [upper, lower] = [titles, row].map(({ cells }) => filled.map((at) => cells[at]));
  return (areDays(upper) && areWeekdays(lower)) || (areDays(lower) && areWeekdays(upper));
}

const isLatin = (cell: Cell | undefined): boolean => !/[^\P{L}\p{sc=Latin}]/u.test(shownText(cell));

/** The titles again, in another script. A record has no different words in several columns of figures. */
function translates(titles: Row, body: Row[]): boolean {
  const { row, filled, contrast } = candidateAt(body, 0);
  const differsFrom = ({ cells }: Row, at: number): boolean => isLatin(cells[at]) !== isLatin(row.cells[at]);
  const isTitle = (at: number): boolean => isWord(row.cells[at]) && isWord(titles.cells[at]) && differsFrom(titles, at);
  if (contrast < 2 || filled.length < filledColumns(titles).length || !filled.every(isTitle)) return false;
  const isUnlikeRecords = filled.every((at) => !isWord(body[1].cells[at]) || differsFrom(body[1], at));
  const areDistinct = new Set(filled.map((at) => shownText(row.cells[at]))).size === filled.length;
  return areDistinct && (isUnlikeRecords || contrast > 3);
}

/** As in `A | B | 1 | 2 | 3=1-2`, which official forms have. Some of it must stand over longer words, or it may be data. */
function numbersColumns([row, ...below]: Row[]): boolean {
  const filled = filledColumns(row);
  const marks = filled.map((at) =>
    shownText(row.cells[at])
      .normalize('NFKC')
      .replace(/=.*|[()\s.-]/g, ''),
  );
  const numbers = marks.filter((mark) => !/^\p{L}$/u.test(mark));
  const standsOverWords = (at: number): boolean =>
    below.slice(0, 20).filter(({ cells }) => isWord(cells[at]) && shownText(cells[at]).length > 1).length > 1;
  const counts = numbers.length > 1 && numbers.every((mark, at) => mark === String(at + 1));
  return counts && filled.length > 3 && filled.filter(standsOverWords).length > (numbers.length < marks.length ? 1 : 0);
}
