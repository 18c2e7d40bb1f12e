import { type Area, type Cell, isBlank, type Row, shownText } from '#workbook';
import { Kind, kindOf } from '../rows/row-shape.js';
import type { TitleTest } from '../table.js';
import { areDays } from './days.js';

const ROWS_TRIED = 60;
const BODY_ROWS = 20;
/** The share of a table's columns that its header must have titles for. */
const LEAST_COVERAGE = 0.6;

/** How a row would do as the header of the rows below it. Columns are indexes into `cells`. */
export interface Candidate {
  row: Row;
  filled: number[];
  /** The columns that the rows below commonly fill. */
  body: number[];
  coverage: number;
  /** All its cells are words, and most differ. */
  isLabels: boolean;
  /** How many columns have a word here and figures or dates below. */
  contrast: number;
  /** How many rows follow it before an empty one. */
  height: number;
}

export const filledColumns = ({ cells }: Row): number[] => cells.map((_, at) => at).filter((at) => !isBlank(cells[at]));

export const isWord = (cell: Cell | undefined): boolean =>
  cell?.type === 'text' && [Kind.Word, Kind.Filler].some((kind) => kind === kindOf(cell));

export function candidateAt(rows: readonly Row[], index: number): Candidate {
  const row = rows[index];
  const below = rows.slice(index + 1, index + 1 + BODY_ROWS);
  const filled = filledColumns(row);
  const uses = new Map<number, number>();
  for (const other of below) for (const column of filledColumns(other)) uses.set(column, (uses.get(column) ?? 0) + 1);
  const body = [...uses].filter(([, count]) => count >= below.length * 0.3).map(([column]) => column);
  const covered = body.filter((column) => !isBlank(row.cells[column])).length;
  const widest = Math.max(0, ...below.slice(0, 3).map((other) => filledColumns(other).length));
  const words = filled.filter((column) => isWord(row.cells[column]));
  const holdsFigures = (column: number): boolean =>
    below.filter(({ cells }) => isWord(cells[column])).length * 3 < (uses.get(column) ?? 0);

  let height = 0;
  while (rows.at(index + height + 1)?.number === row.number + height + 1) height++;
  return {
    row,
    filled,
    body,
    coverage: Math.min(body.length > 0 ? covered / body.length : 1, (1.5 * filled.length) / widest),
    isLabels:
      words.length === filled.length &&
      new Set(words.map((column) => row.cells[column]?.value)).size * 2 > filled.length,
    contrast: words.filter(holdsFigures).length,
    height,
  };
}

/**
 * Whether `lower` names the columns of groups that `upper` leaves untitled, as in a header whose cells are, or once
 * were, merged. It fills nothing else, so a first row of data does not pass.
 */
export function continuesHeader(upper: Row, lower: Row | undefined, rows: readonly Row[]): boolean {
  if (lower?.number !== upper.number + 1 || filledColumns(upper).length < 2) return false;
  const filled = filledColumns(lower);
  const isGap = (column: number): boolean => isBlank(upper.cells[column]) && !isBlank(lower.cells[column]);
  // Otherwise it is a title, with a remark beside it.
  const body = rows.filter(({ number }) => number > lower.number);
  const headsData = (column: number): boolean => body.length === 0 || body.some(({ cells }) => !isBlank(cells[column]));
  const hasTitles =
    filled.every((column) => isWord(lower.cells[column])) || areDays(filled.map((at) => lower.cells[at]));
  return (
    hasTitles &&
    filled.some((column) => !isGap(column)) &&
    filled.every((column) => isGap(column) || isGap(column + 1)) &&
    filledColumns(upper).some((column) => isBlank(lower.cells[column]) && headsData(column))
  );
}

const knownTitlesIn = ({ cells }: Row, isKnownTitle: TitleTest): number =>
  new Set(cells.map(shownText).filter((title) => title !== '' && isKnownTitle(title))).size;

/** The row that most likely holds the titles, among a sheet's first rows that have a value. */
export function pickHeader(rows: Row[], declared: Area[], isKnownTitle?: TitleTest): Row {
  const firstKnown = isKnownTitle ? rows.findIndex((row) => knownTitlesIn(row, isKnownTitle) > 0) : -1;
  const all = rows.slice(0, Math.max(ROWS_TRIED, firstKnown + 2)).map((_, index) => candidateAt(rows, index));
  const isWide = (candidate: Candidate): boolean =>
    candidate.coverage >= LEAST_COVERAGE || continuesHeader(candidate.row, rows[all.indexOf(candidate) + 1], rows);

  const known = all.map(({ row }) => (isKnownTitle ? knownTitlesIn(row, isKnownTitle) : 0));
  const mostKnown = Math.max(...known);
  const expected = all.filter(
    (candidate, at) => known[at] === mostKnown && (mostKnown > 1 || (mostKnown > 0 && isWide(candidate))),
  );
  // Something beside the table can make its header look too narrow.
  const narrow = all.filter(
    ({ isLabels, contrast, filled }, at) => known[at] > 0 && isLabels && contrast > 0 && filled.length > 1,
  );
  const candidates = [expected, narrow].find(({ length }) => length > 0) ?? all.filter(isWide);

  const sizeOf = ({ top, left, bottom, right }: Area): number => (bottom - top + 1) * (right - left + 1);
  const largest = declared.toSorted((one, other) => sizeOf(other) - sizeOf(one)).at(0);
  const marked = candidates.find(({ row }) => row.number === largest?.top);
  if (marked?.isLabels && marked.height > 0) return marked.row;

  return candidates.reduce((best, next) => (replaces(next, best) ? next : best), candidates.at(0) ?? all[0]).row;
}

/** Where a table without a header begins. */
export const firstWideRow = (rows: Row[]): Row =>
  rows.slice(0, ROWS_TRIED).find((_, index) => candidateAt(rows, index).coverage >= LEAST_COVERAGE) ?? rows[0];

/** The first wide row is the header, unless a later one shows that it was only a preamble or a small summary. */
function replaces(later: Candidate, earlier: Candidate): boolean {
  if (!later.isLabels || later.row === earlier.row) return false;
  const distance = later.row.number - earlier.row.number;
  const isWider = later.filled.length > earlier.filled.length;
  const isApart = distance > earlier.height + 1;
  if (!isApart) {
    const details = earlier.filled.filter((column) => /[:：]/.test(shownText(earlier.row.cells[column])));
    const isPreamble = details.length * 2 >= earlier.filled.length;
    if (isPreamble && distance <= 8 && (isWider || (!earlier.isLabels && later.contrast > 0))) return true;
    if (distance > 4) return false;
    // A title with a date or a page number at its right has gaps, where a header lacks at most its first title.
    const hasGaps = earlier.filled[0] === later.filled[0] && later.filled.every((at) => later.body.includes(at));
    if (isWider) return later.contrast > (earlier.isLabels && !hasGaps ? 1 : 0);
    return !earlier.isLabels && later.contrast > 1 && later.filled.length === earlier.filled.length;
  }
  if (later.contrast === 0) return earlier.height === 0 && isWider && later.height > 0 && earlier.coverage < 0.8;
  if (!earlier.isLabels && earlier.height < 8) return later.filled.length >= earlier.filled.length;
  const repeatsIt = later.filled.every((at) => shownText(later.row.cells[at]) === shownText(earlier.row.cells[at]));
  return !repeatsIt && later.height * later.filled.length > 2 * earlier.height * earlier.filled.length;
}
