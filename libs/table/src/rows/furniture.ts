/** What stands between the records of a printed report: what each page repeats, and the headings of groups. */
import type { Area } from '#workbook';
import type { Span, Table } from '../table.js';
import { labelIn } from '../wording.js';
import type { OddRow, RowLog } from './row-log.js';
import { Kind } from './row-shape.js';
import { textsOf, wordingOfRow } from './row-wording.js';

/** The odd rows between two records, or before the first or after the last. */
export type Break = OddRow[];

export function findFurniture(breaks: readonly Break[], { outside }: RowLog, table: Table): Set<OddRow> {
  const titles = new Set([...outside.values()].filter(({ number }) => number < table.firstRow).map(wordingOfRow));
  const pageBreaks = breaks.filter((rows) => rows.some(({ isHeader }) => isHeader));
  const uses = new Map<string, number>();
  for (const rows of new Set([...pageBreaks, ...breaks.slice(-1)])) {
    for (const wording of new Set(rows.map(({ source }) => wordingOfRow(source))))
      uses.set(wording, (uses.get(wording) ?? 0) + 1);
  }

  const found = new Set<OddRow>();
  const ending = breaks.at(-1);
  for (const rows of breaks) {
    const isPageBreak = rows.some(({ isHeader }) => isHeader);
    const isEnding = rows === ending && !isPageBreak;
    for (const odd of rows) {
      const wording = wordingOfRow(odd.source);
      const isOnEachPage = isPageBreak && odd.figures.length === 0 && (uses.get(wording) ?? 0) > 1;
      const isRule = odd.entries.length === 0 && !isEnding;
      const isPage = wording === '' && (!isEnding || pageBreaks.length > 0);
      const isTitle = wording !== '' && titles.has(wording) && !isEnding;
      if (odd.isHeader || isRule || isPage || isTitle || isOnEachPage) found.add(odd);
    }
  }
  return found;
}

/** Bands of one level stand in one column, and have one label if they have any. */
export const levelOf = ({ entries: [first] }: OddRow): string => `${first.column} ${labelIn(first.text) ?? ''}`;

/** As `II | Roofing`, where records have a running number. */
const isNumberedHeading = ({ entries, words }: OddRow, { usual }: RowLog): boolean =>
  entries.length === 2 &&
  words.length === 2 &&
  words[0].text.length <= 4 &&
  usual.filled > 4 &&
  usual.kindOf(words[0].column) === 'figure';

export const mayBeBand = ({ entries, words }: OddRow): boolean =>
  words.length > 0 &&
  words[0] === entries[0] &&
  (labelIn(words[0].text) !== undefined || entries.every(({ text }) => text === words[0].text));

/** As `4100 | | Travel` in a ledger: one stands before the first record, and each other after a total or an empty row. */
function codedHeadings(rows: readonly OddRow[], { usual, roles }: RowLog): OddRow[] {
  const firstRecord = roles.firstOf('data');
  const first = rows.findLast(({ row }) => row < firstRecord);
  if (first?.entries.length !== 2 || first.entries[1].kind !== Kind.Word || first.hasDates || usual.filled < 4)
    return [];
  const alike = rows.filter(({ pattern, isHeader }) => pattern === first.pattern && !isHeader);
  return alike.length > 1 && alike.every((odd) => odd === first || roles.at(odd.row - 1) !== 'data') ? alike : [];
}

/** The labels above the first record. Where they come again, they open a section too. */
export function openingLabels(first: Break, { roles, outside }: RowLog): Set<string> {
  const firstRecord = roles.firstOf('data');
  const rows = [...outside.values(), ...first.map(({ source }) => source)].filter(({ number }) => number < firstRecord);
  return new Set(rows.flatMap(textsOf).flatMap((text) => labelIn(text) ?? []));
}

export interface Bands {
  sure: OddRow[];
  /** They stand where bands would, but are like records that have only one cell. */
  doubtful: OddRow[];
}

/** `breaks` are those that a record follows, without their totals and furniture but for the header. */
export function findBands(breaks: readonly Break[], log: RowLog, table: Table, merges: readonly Area[]): Bands {
  const { usual, roles } = log;
  const hasTitles = roles.firstOf('title') > 0 && roles.firstOf('title') < table.headerTop;
  const mergedAcross = new Set(
    merges
      .filter(({ left, right }) => 2 * (right - left) >= table.right - table.left && right > left)
      .map(({ top }) => top),
  );
  const sure = new Set(codedHeadings(breaks.flat(), log));
  const levels = new Map<string, OddRow[]>();
  for (const rows of breaks) {
    const header = rows.find(({ isHeader }) => isHeader);
    for (const odd of rows.filter(
      (row) =>
        (mayBeBand(row) || isNumberedHeading(row, log)) &&
        !row.isHeader &&
        (row.figures.length === 0 || usual.isLabelled(row)),
    )) {
      const headsSection = !!header && odd.row < header.row && hasTitles;
      const fillsRow = odd.entries.length > 1 && odd.words.length === 1 && labelIn(odd.words[0].text) === undefined;
      if (headsSection || mergedAcross.has(odd.row) || fillsRow) sure.add(odd);
      const level = levels.get(levelOf(odd)) ?? [];
      if (level.push(odd) === 1) levels.set(levelOf(odd), level);
    }
  }

  // A label that no first section has may as well be that of remarks on the rows above.
  const opening = openingLabels(breaks.at(0) ?? [], log);
  const doubtful: OddRow[] = [];
  for (const level of levels.values()) {
    const [first] = level[0].entries;
    const standsFirst = level[0].row < roles.firstOf('data');
    const isLabelled = labelIn(first.text) !== undefined && usual.isProse(first);
    const standsOut = (odd: OddRow): boolean =>
      usual.kindOf(first.column) !== 'word' ||
      usual.isUnlike(odd.entries[0]) ||
      usual.holds(odd.entries[0].text) ||
      ['empty', 'note', 'header'].includes(roles.at(odd.row - 1));
    const outstanding = level.filter((odd) => odd.row > table.firstRow && standsOut(odd)).length;
    // Among records of two cells, one that lacks a cell is nothing unusual.
    const isUnlikeRecord = usual.filled > 2 && (usual.kindOf(first.column) !== 'word' || usual.isUnlike(first));
    const areBands = isLabelled
      ? standsFirst || (level.length > 1 && opening.has(labelIn(first.text) ?? ''))
      : standsFirst && (level.length > 1 ? 2 * outstanding >= level.length - 1 && outstanding > 0 : isUnlikeRecord);
    if (areBands) for (const odd of level) sure.add(odd);
    else if (standsFirst && (level.length > 1 || usual.holds(first.text)))
      doubtful.push(...level.filter((odd) => !sure.has(odd)));
  }
  return { sure: [...sure].sort((one, other) => one.row - other.row), doubtful };
}

/** The rows that each band heads, and the first section's titles above the header, which are bands in all but place. */
export function spansOfBands(bands: readonly OddRow[], log: RowLog, table: Table, last: number): Map<number, Span> {
  const depths = new Map<string, number>();
  for (const band of bands) if (!depths.has(levelOf(band))) depths.set(levelOf(band), depths.size);
  const spans = new Map<number, Span>();
  const open: { depth: number; span: Span }[] = [];
  for (const band of bands) {
    const depth = depths.get(levelOf(band)) ?? 0;
    // One with no record under it yet heads the next one too.
    const isClosed = ({ depth: own, span }: (typeof open)[number]): boolean =>
      own >= depth && log.roles.firstOf('data', span.top) < band.row;
    for (let top = open.at(-1); top && isClosed(top); top = open.at(-1)) open.splice(-1)[0].span.bottom = band.row - 1;
    const span = { top: band.row + 1, bottom: last };
    open.push({ depth, span });
    spans.set(band.row, span);
  }

  const headers = log.odd.filter(({ isHeader }) => isHeader).map(({ row }) => row);
  let next = 0;
  for (const { row } of bands) {
    while (headers[next] < row) next++;
    const title = table.headerTop - (headers[next] - row);
    const headsSection = log.roles.firstOf('data', row) > headers[next];
    if (headsSection && log.outside.has(title) && !spans.has(title))
      spans.set(title, { top: table.firstRow, bottom: log.roles.lastOf('data', row) });
  }
  return spans;
}
