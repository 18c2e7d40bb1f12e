/** Gives each row that the pass kept its role, now that the whole table is known. */
import { type Area, shownText } from '#workbook';
import type { Role, Span, Table } from '../table.js';
import { isPhrase } from '../wording.js';
import { findClosingNotes } from './closing-notes.js';
import { type Break, findBands, findFurniture, spansOfBands } from './furniture.js';
import { standApart } from './line.js';
import { findTotals, type Totals } from './odd-totals.js';
import type { OddRow, RowLog } from './row-log.js';
import type { UsualRecord } from './usual-record.js';

/** A merge that reaches further was dragged past the table. */
const MOST_ROWS_OF_A_RECORD = 1_000;

export interface Assigned {
  body: Span;
  spans: Map<number, Span>;
}

export interface Assigning {
  table: Table;
  merges: readonly Area[];
  /** Rows that may be records are taken to be. */
  takesStrays: boolean;
}

export function assignRoles(log: RowLog, assigning: Assigning): Assigned {
  const { roles, odd } = log;
  const { table, merges, takesStrays } = assigning;
  const totals = findTotals(log, table.lastRow);
  const undecided = odd.filter((row) => !totals.has(row) && !row.isRecord);
  const breaks = breaksOf(undecided, log);
  const furniture = findFurniture(breaks, log, table);
  const lastRecord = roles.lastOf('data');
  const inner = breaks
    .filter((rows) => rows[0].row < lastRecord)
    .map((rows) => rows.filter((row) => row.isHeader ?? !furniture.has(row)));
  const ending = undecided.filter((row) => row.row > lastRecord && !furniture.has(row));
  const closing = findClosingNotes(inner, ending, log, table);
  const headings = inner.map((rows) => rows.filter((row) => !closing.has(row)));
  const bands = findBands(headings, log, table, merges);

  const decided = new Map<OddRow, Role>([
    ...[...closing.keys()].map((row) => [row, 'note'] as const),
    ...bands.doubtful.map((row) => [row, 'stray'] as const),
    ...bands.sure.map((row) => [row, 'band'] as const),
    ...[...furniture].map((row) => [row, 'furniture'] as const),
    ...[...totals.keys()].map((row) => [row, 'subtotal'] as const),
    ...recordsAfterLastTotal(odd, totals, log).map((row) => [row, 'stray'] as const),
  ]);
  const innerPatterns = new Set(inner.flat().flatMap((row) => (decided.has(row) ? [] : row.pattern)));
  const lastTotal = odd.findLast((row) => totals.has(row))?.row ?? 0;
  const rules = new Set(odd.filter(isLineToSign).map(({ row }) => row));
  let isUnderTotal = false;
  let isClosed = false;
  for (const row of odd) {
    if (roles.at(row.row - 1) === 'data') isUnderTotal = isClosed = false;
    const isInner = row.row < lastRecord;
    const place: Place = {
      isInner,
      isUnderTotal,
      isAboveTotal: row.row < lastTotal,
      isApart: row.afterGap || isClosed,
      hasPrecedent: innerPatterns.has(row.pattern),
      isSigned: rules.has(row.row - 1) || rules.has(row.row + 1),
    };
    let role: Role = decided.get(row) ?? (row.isRecord ? 'data' : roleOfShortRow(row, log.usual, place));
    if (row.row > (table.lastRow ?? Infinity) && role === 'data') role = 'stray';
    if (row.row <= (table.lastRow ?? 0) && (role === 'stray' || role === 'note')) role = 'data';
    if (takesStrays && role === 'stray') role = 'data';
    roles.set(row.row, role);
    if ((role === 'data') !== !!row.isRecord) log.sums.addFigures(row.figures, role === 'data' ? 1 : -1);
    isUnderTotal ||= totals.has(row);
    isClosed ||= role !== 'data' && role !== 'stray';
  }
  coverMerged(log, assigning);

  const data = { top: roles.firstOf('data') || table.firstRow, bottom: roles.lastOf('data') || table.firstRow - 1 };
  const spans = new Map([...spansOfBands(bands.sure, log, table, data.bottom), ...placeTotals(totals, log, data)]);
  // Under the total of all, a note is of all too.
  const total = roles.firstOf('total', data.bottom) || Infinity;
  for (const [{ row }, span] of closing) if (row < total) spans.set(row, span);
  const inBody = [...spans.keys()].filter((row) => row >= table.firstRow);
  const body = {
    top: inBody.reduce((top, row) => Math.min(top, row), data.top),
    bottom: inBody.reduce((bottom, row) => Math.max(bottom, row), data.bottom),
  };
  // A note or a total of all inside the body can only follow the rows above it.
  let top = body.top;
  const isRemarkOrTotal = (row: number): boolean => ['note', 'subtotal'].includes(roles.at(row));
  for (const { row } of odd.filter((each) => body.top < each.row && each.row < body.bottom)) {
    if (roles.at(row) === 'total') roles.set(row, 'subtotal');
    // A note right under a subtotal is about that group.
    const group = roles.at(row) === 'note' && isRemarkOrTotal(row - 1) ? spans.get(row - 1) : undefined;
    if (isRemarkOrTotal(row) && !spans.has(row))
      spans.set(row, group && group.bottom < row ? group : { top, bottom: row - 1 });
    if (roles.at(row) === 'band') top = row;
  }
  return { body, spans };
}

function breaksOf(rows: readonly OddRow[], { roles }: RowLog): Break[] {
  const breaks: Break[] = [];
  let nextRecord = 0;
  for (const odd of rows) {
    if (odd.row < nextRecord) breaks[breaks.length - 1].push(odd);
    else breaks.push([odd]);
    if (odd.row >= nextRecord) nextRecord = roles.firstOf('data', odd.row) || Infinity;
  }
  return breaks;
}

/** A few rows under the total of all may be late records, or lines such as a tax. More than stand above it are records. */
function recordsAfterLastTotal(odd: readonly OddRow[], totals: Totals, { roles }: RowLog): OddRow[] {
  const after = odd.slice(odd.findLastIndex((row) => totals.has(row) || row.isHeader) + 1);
  const records = after.filter(({ isRecord }) => isRecord);
  const areLast = records.at(-1)?.row === roles.lastOf('data');
  const hasBand = after.some((row) => !row.isRecord && row.row < roles.lastOf('data') && row.figures.length === 0);
  const isAfterHeader = odd[odd.length - after.length - 1]?.isHeader;
  return areLast && !hasBand && !isAfterHeader ? records : [];
}

interface Place {
  /** Records follow it. */
  isInner: boolean;
  isUnderTotal: boolean;
  isAboveTotal: boolean;
  /** An empty row, or one that is plainly no record, stands between it and the last record. */
  isApart: boolean;
  /** A row of its shape stands between records. */
  hasPrecedent: boolean;
  /** Lines to sign on stand right above or below it. */
  isSigned: boolean;
}

const isLineToSign = ({ entries, source }: OddRow): boolean =>
  entries.length === 0 && source.cells.some((cell) => /_{3}|\.{5}/.test(shownText(cell)));

/** For a row that is neither like the records nor plainly something else. In doubt it is a `stray`, never a `note`. */
function roleOfShortRow(odd: OddRow, usual: UsualRecord, place: Place): Role {
  const { entries, words, figures, total } = odd;
  const { isInner, isUnderTotal, isAboveTotal, isApart, hasPrecedent, isSigned } = place;
  if (entries.length === 0) return 'note';
  if (total?.strength === 'weak' && total.isLikely && (usual.isShort(odd) || !isInner))
    return isUnderTotal ? 'note' : 'stray';
  const prose = words.filter((word) => usual.isProse(word));
  const isNote =
    usual.isLabelled(odd) || (figures.length === 0 && prose.length > 0 && 2 * prose.length >= words.length);
  // Where records have remarks under them, the last record's is no note for everyone.
  const mayBeRecords = isInner || (hasPrecedent && !isApart);
  if (isNote) return mayBeRecords && !isUnderTotal ? 'stray' : 'note';
  if (usual.isUnknown) return 'data';

  const isKnown = words.some(({ text, column }) => usual.holds(text, column));
  const unlike = entries.filter((entry) => usual.isUnlike(entry));
  const isNewCategory = words.length > 0 && usual.isNewCategory(words[0]);
  if (!isUnderTotal && (isInner || !isApart)) {
    if (isKnown || !usual.isShort(odd)) return 'data';
    if (isInner) return entries.length === 1 && unlike.length === 1 ? 'stray' : 'data';
    const isRemark = unlike.length === entries.length && words.some(({ text }) => isPhrase(text));
    if (figures.length === 0 && isRemark && !isAboveTotal && !hasPrecedent) return 'note';
    const mayBeLabel = words.length === 1 && words[0] === entries[0] && !hasPrecedent;
    const isFirstAlone = entries.length === 1 && usual.isFirst(entries[0].column);
    return unlike.length > 0 || (mayBeLabel && (isNewCategory || isFirstAlone)) ? 'stray' : 'data';
  }

  const misfits = entries.filter((entry) => usual.misfits(entry) || usual.kindOf(entry.column) === 'empty');
  if (2 * misfits.length >= entries.length) return isKnown && isInner ? 'stray' : 'note';
  if (isKnown) return 'stray';
  if (figures.length === 0 && misfits.length > 0 && (isSigned || standApart(entries))) return 'note';
  if (words.length <= 1 && isUnderTotal) return 'note';
  if (words.length > 0 && words.every((word) => unlike.includes(word))) return 'note';
  return entries.length === 1 && isNewCategory ? 'note' : 'stray';
}

/** A record that is several rows high has them all, though only the first may hold anything. */
function coverMerged({ roles }: RowLog, { table, merges }: Assigning): void {
  for (const { top, bottom, left, right } of merges) {
    if (top === bottom || right < table.left || left > table.right || roles.at(top) !== 'data') continue;
    const last = Math.min(bottom, table.lastRow ?? bottom, top + MOST_ROWS_OF_A_RECORD);
    for (let row = top + 1; row <= last; row++)
      if (['empty', 'stray', 'note'].includes(roles.at(row))) roles.set(row, 'data');
  }
}

/** A total of all the data, above it or below, is the table's. Any other follows its group: this gives their rows. */
function placeTotals(totals: Totals, { roles, odd }: RowLog, data: Span): Map<number, Span> {
  const spans = new Map<number, Span>();
  const all = odd.filter((row) => totals.has(row));
  const isInner = ({ row }: OddRow): boolean => data.top < row && row < data.bottom;
  const innerPatterns = new Set(all.filter(isInner).map(({ pattern }) => pattern));
  const standAbove = all.some(({ row, total }) => row < data.top && total?.isOfGroup);
  for (const [at, total] of all.entries()) {
    const { row } = total;
    const between = standAbove
      ? { top: row + 1, bottom: (all.at(at + 1)?.row ?? data.bottom + 1) - 1 }
      : { top: at > 0 ? all[at - 1].row + 1 : data.top, bottom: row - 1 };
    const hasOwnRows = roles.firstOf('data', between.top) > 0 && roles.firstOf('data', between.top) <= between.bottom;
    const isLikeInner = innerPatterns.has(total.pattern) && !!total.total?.isOfGroup;
    const isOwnGroups = hasOwnRows && (isInner(total) || isLikeInner);
    const span = totals.get(total) ?? (isOwnGroups ? between : data);
    const isOfAll = span.top <= data.top && span.bottom >= data.bottom;
    if (isOfAll && !isInner(total)) roles.set(row, 'total');
    else spans.set(row, span);
  }
  return spans;
}
