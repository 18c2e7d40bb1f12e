/** What stands around the data, in blocks, and which of them are doubts. */
import { type Area, LAST_COLUMN, overlaps, type Row, shownText } from '#workbook';
import type { Block, Role, Span, Spot, Table } from '../table.js';
import { isSentence, labelIn, namesFigure, startsNote } from '../wording.js';
import { standApart } from './line.js';
import type { RowLog } from './row-log.js';
import { Kind, kindOf } from './row-shape.js';

/** Columns past an empty one that begin and end with a table of this many rows are that table's. */
const LONG_TABLE_ROWS = 20;

export interface Setting {
  log: RowLog;
  table: Table;
  body: Span;
  spans: ReadonlyMap<number, Span>;
  namesGroup?: (spot: Spot) => boolean;
}

/** It touches a pivot table, or another Excel table than the one that is read. */
function isDeclared(area: Area, { table, body }: Setting): boolean {
  const own = { top: table.headerTop, bottom: body.top, left: table.left, right: table.right };
  return table.declared.some((other) => overlaps(other, area) && !overlaps(other, own));
}

/** For cells above or below the data. The title of the first section is its rows' own. */
function isTable(spots: readonly Spot[], setting: Setting): boolean {
  const { namesGroup, spans } = setting;
  if (spots.length === 0) return false;
  return (
    looksLikeTable(spots) ||
    isDeclared(areaOf(spots), setting) ||
    spots.some((spot) => !spans.has(spot.row) && namesGroup?.(spot))
  );
}

function spotsOf({ number: row, cells }: Row, wants: (column: number) => boolean = () => true): Spot[] {
  return cells.flatMap((cell, at) => {
    const kind = wants(at + 1) ? kindOf(cell) : Kind.Blank;
    return kind === Kind.Blank
      ? []
      : { row, column: at + 1, text: shownText(cell).trim(), isFigure: kind === Kind.Figure };
  });
}

/** Cuts cells apart wherever a whole row, or a whole column, between them is empty. */
function cutAtGaps(spots: readonly Spot[], along: 'row' | 'column'): Spot[][] {
  const places = [...new Set(spots.map((spot) => spot[along]))].sort((one, other) => one - other);
  const groups: Spot[][] = [];
  const groupAt = new Map<number, Spot[]>();
  for (const place of places) groupAt.set(place, groupAt.get(place - 1) ?? groups[groups.push([]) - 1]);
  for (const spot of spots) groupAt.get(spot[along])?.push(spot);
  return groups;
}

function rowsOf(spots: readonly Spot[]): Spot[][] {
  const rows: Spot[][] = [];
  for (const spot of spots) {
    if (rows.at(-1)?.[0].row === spot.row) rows[rows.length - 1].push(spot);
    else rows.push([spot]);
  }
  return rows;
}

const areaOf = (spots: readonly Spot[]): Area => ({
  top: spots[0].row,
  left: spots.reduce((left, { column }) => Math.min(left, column), Infinity),
  bottom: spots[spots.length - 1].row,
  right: spots.reduce((right, { column }) => Math.max(right, column), 0),
});

const showsProse = ({ text }: Spot): boolean => labelIn(text) !== undefined || startsNote(text) || isSentence(text);

/** A header and two rows with figures, three rows with figures, or three rows of three cells. */
function looksLikeTable(spots: readonly Spot[]): boolean {
  const records = rowsOf(spots).filter((row) => row.length >= 2 && !namesFigure(row[0].text) && !row.some(showsProse));
  const hasHeader = records.length > 0 && !records[0].some(({ isFigure }) => isFigure);
  return (
    records.filter((row) => row.some(({ isFigure }) => isFigure)).length >= (hasHeader ? 2 : 3) ||
    records.filter((row) => row.length >= 3 && !standApart(row)).length >= 3
  );
}

/** The figures that have a label such as `Total` to their left or above them, and those labels. */
function labelledFigures(spots: readonly Spot[]): Set<Spot> {
  const isLabel = ({ text }: Spot): boolean => namesFigure(text) || /[:：]$/.test(text);
  const labels = new Map(spots.filter(isLabel).map((spot) => [`${spot.row},${spot.column}`, spot]));
  return new Set(
    spots.flatMap((spot) => {
      const label = labels.get(`${spot.row},${spot.column - 1}`) ?? labels.get(`${spot.row - 1},${spot.column}`);
      return spot.isFigure && label ? [label, spot] : [];
    }),
  );
}

/** The runs of columns outside the table that hold something beside its rows. */
export function blocksBeside(setting: Setting): Block[] {
  const { log, body } = setting;
  const areas: Area[] = [];
  const columns = [...log.sideColumns].filter(([, { top }]) => top <= body.bottom);
  for (const [column, { top, bottom }] of columns.sort(([one], [other]) => one - other)) {
    const area = areas.at(-1);
    if (area?.right !== column - 1) areas.push({ top, bottom, left: column, right: column });
    else Object.assign(area, { top: Math.min(top, area.top), bottom: Math.max(bottom, area.bottom), right: column });
  }
  return areas.map((area) => {
    const spots = [...log.beside.values()].flatMap((row) => spotsOf(row, (at) => area.left <= at && at <= area.right));
    return { kind: kindBeside(area, spots, setting), area, isBeside: true, spots };
  });
}

function kindBeside(area: Area, spots: Spot[], setting: Setting): Block['kind'] {
  const { log, table, body, namesGroup } = setting;
  const own = table.columns.filter(({ column }) => table.left <= column && column <= table.right);
  const beside = table.columns.filter(({ column, title }) => area.left <= column && column <= area.right && title);
  const repeated = beside.filter(({ title, parent }) =>
    own.some((each) => each.title === title && each.parent === parent),
  );
  const repeatsTable =
    repeated.some(({ title }) => title === own[0].title) && beside.length > 1 && log.headings.isTitle(own[0].title);
  if (repeatsTable || isDeclared(area, setting)) return 'table';
  if (area.left === table.right + 1 || area.right === table.left - 1) return 'columns';

  const runsAlong = area.top <= body.top && area.bottom >= body.bottom;
  const totals = labelledFigures(spots);
  if (runsAlong && body.bottom - body.top >= LONG_TABLE_ROWS && area.bottom <= body.bottom + 1) return 'columns';
  if (area.top <= body.top && totals.size === spots.length) return 'totals';
  if (namesGroup && spots.some(namesGroup)) return 'table';
  const outruns = area.bottom > body.bottom + 1;
  return (!runsAlong || outruns) && (looksLikeTable(spots) || totals.size > 0) ? 'table' : 'columns';
}

/** The blocks above the data, below it and between its rows. It marks the rows of those that turn out to be tables. */
export function blocksAround(setting: Setting, beside: readonly Block[]): Block[] {
  const { log, table, body } = setting;
  const { roles } = log;
  const rows = new Map([...log.beside, ...log.outside, ...log.odd.map(({ row, source }) => [row, source] as const)]);
  const isBeside = (row: number, column: number): boolean =>
    beside.some(
      ({ area, kind }) =>
        kind !== 'columns' && area.top <= row && row <= area.bottom && area.left <= column && column <= area.right,
    );
  const spotsIn = ({ top, bottom }: Span): Spot[] => {
    const spots: Spot[] = [];
    for (let at = top, row; at <= bottom && (row = rows.get(at)); at++)
      spots.push(...spotsOf(row, (column) => !isBeside(at, column)));
    return spots;
  };
  const blockOf = (kind: Block['kind'], span: Span): Block[] => {
    const spots = spotsIn(span);
    const isWhole = rows.has(span.bottom);
    if (isWhole && spots.length === 0) return [];
    return [{ kind, area: isWhole ? areaOf(spots) : { ...span, left: 1, right: LAST_COLUMN }, isBeside: false, spots }];
  };

  const weakTotals = new Set(log.odd.filter(({ total }) => total?.isLikely).map(({ row }) => row));
  const blocks: Block[] = [];
  let isReordered = false;
  for (const { role, ...span } of stretchesOf(log, body)) {
    if (role === 'stray')
      blocks.push(...blockOf(span.top === span.bottom && weakTotals.has(span.top) ? 'total' : 'records', span));
    else if (role === 'title')
      blocks.push(...(rows.has(span.bottom) ? titleBlocks(spotsIn(span), setting) : blockOf('table', span)));
    else if (role === 'note') blocks.push(...blockOf(isTable(spotsIn(span), setting) ? 'table' : 'notes', span));
    else {
      if (roles.at(span.top - 1) !== 'empty' || blocks.at(-1)?.kind !== 'reordered') isReordered = false;
      isReordered ||= [...log.reorderedAt].some((row) => span.top <= row && row <= span.bottom);
      const isSigned =
        !isReordered &&
        span.top > body.bottom &&
        !['data', 'stray'].includes(roles.at(span.top - 1)) &&
        isLinesToSign(spotsIn(span), span, log) &&
        !isTable(spotsIn(span), setting);
      blocks.push(...blockOf(isReordered ? 'reordered' : isSigned ? 'notes' : 'table', span));
    }
  }
  for (const { kind, area } of blocks) {
    const role =
      kind === 'notes'
        ? area.top < table.firstRow
          ? 'title'
          : 'note'
        : kind === 'table' || area.top < table.headerTop
          ? 'other'
          : undefined;
    for (let row = area.top; role && row <= area.bottom; row++) if (role !== 'title') roles.set(row, role);
  }
  return blocks;
}

/** Runs of rows that are neither data nor the table's own. A note that touches another table is that table's title. */
function stretchesOf({ roles }: RowLog, body: Span): (Span & { role: Role })[] {
  const stretches: (Span & { role: Role })[] = [];
  for (const run of roles.toRuns().all()) {
    const isInBody = body.top <= run.top && run.top <= body.bottom;
    if (!['title', 'note', 'other', 'stray'].includes(run.role) || (run.role === 'note' && isInBody)) continue;
    const last = stretches.at(-1);
    if (last?.bottom === run.top - 1 && last.role === 'note' && run.role === 'other')
      Object.assign(last, { bottom: run.bottom, role: 'other' });
    else stretches.push(run);
  }
  return stretches;
}

/** As `Prepared by | Approved by` over two names, and perhaps their posts. */
const isLinesToSign = (spots: readonly Spot[], { top, bottom }: Span, { headings, usual }: RowLog): boolean =>
  bottom - top < 6 &&
  (rowsOf(spots).every(standApart) || rowsOf(spots).filter((row) => row.length > 1).length <= 2) &&
  spots.every(
    ({ isFigure, text, column }) =>
      !isFigure && !headings.isTitle(text) && !usual.holds(text) && !usual.holdsCodeLike(text, column),
  );

function titleBlocks(spots: Spot[], setting: Setting): Block[] {
  const { log, table } = setting;
  const blockOf = (kind: Block['kind'], own: Spot[]): Block => ({
    kind,
    area: areaOf(own),
    isBeside: false,
    spots: own,
  });
  const rows = rowsOf(spots);
  const records = rows.filter((row) => isLikeRecord(row, log, table));
  const rest = rows.filter((row) => !records.includes(row));
  // The sheet's title stays, whatever follows it.
  const title = rest.at(0)?.length === 1 && !isDeclared(areaOf(rest[0]), setting) ? rest.splice(0, 1) : [];
  const others = cutAtGaps(rest.flat(), 'row').flatMap((band) => cutAtGaps(band, 'column'));
  return [
    ...title.map((own) => blockOf('notes', own)),
    ...others.map((own) => blockOf(isTable(own, setting) ? 'table' : 'notes', own)),
    ...cutAtGaps(records.flat(), 'row').map((own) => blockOf('records', own)),
  ].sort((one, other) => one.area.top - other.area.top);
}

/** For a row above the first data row: it has a figure wherever records do, and a word wherever they have one. */
function isLikeRecord(row: Spot[], { usual }: RowLog, table: Table): boolean {
  const fits = ({ column, isFigure }: Spot): boolean =>
    usual.kindOf(column) !== 'empty' && isFigure === (usual.kindOf(column) === 'figure');
  if (
    row.length < Math.max(2, 0.75 * usual.filled) ||
    !row.every(fits) ||
    showsProse(row[0]) ||
    namesFigure(row[0].text)
  )
    return false;
  const isKnown = row.some(({ text, column }) => usual.holds(text, column));
  const isBelowHeader = row[0].row > table.headerRow;
  return row.some(({ isFigure }) => isFigure) ? row.length > 2 || isBelowHeader : isKnown;
}
