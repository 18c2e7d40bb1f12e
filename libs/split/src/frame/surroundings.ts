import { type Area, cellArea, encloses, LAST_COLUMN, overlaps, shownText } from '#workbook';
import { isFilled, type SourceRow } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import type { Span } from '../survey/row-log.js';
import type { SurveyedTable } from '../survey/survey-table.js';
import { areaOf, type Block, cutAtGaps, rowsOf } from './blocks.js';
import { readRows, type RowsRead } from './read-rows.js';
import { Suspicion } from './suspicion.js';

const SAMPLE_CELLS = 8;
/** Columns past an empty one that begin and end with a table of this many rows are that table's. */
const LONG_TABLE_ROWS = 20;

/** Something around the table that may show other groups' data. */
export interface Surrounding {
  area: Area;
  sample: string[];
  /** The rows of one that stands beside the table, with only its own cells. */
  beside?: SourceRow[];
  /** It is too large to keep. */
  overflows?: boolean;
}

const filledIn = (rows: readonly SourceRow[]): Block => rows.flatMap(({ cells }) => cells.filter(isFilled));
const sampleOf = (block: Block): string[] =>
  block.slice(0, SAMPLE_CELLS).map(({ shown }) => shownText(shown).slice(0, 80));

/** Looks above, below and beside a table. `below` is empty when the footer is dropped anyway. */
export async function findSurroundings(
  sheet: SourceSheet,
  table: SurveyedTable,
  { above, below }: Record<'above' | 'below', RowsRead>,
): Promise<Surrounding[]> {
  const { header, body } = table;
  const titles = filledIn(above.rows).filter(({ row }) => row < header.top);
  const underHeader = filledIn([...above.rows, ...below.rows]).filter(({ row }) => row > header.bottom);
  const sides = sideAreas(table);
  if (titles.length + underHeader.length + sides.length === 0 && !above.overflow && !below.overflow) return [];

  const suspicion = new Suspicion(body);
  const declared = [...sheet.layout.pivots, ...sheet.layout.tables.map(({ area }) => area)].filter(
    (area) => !overlaps(area, { top: header.bottom, bottom: body.first, left: table.left, right: table.right }),
  );
  const isDeclared = (area: Area): boolean => declared.some((other) => overlaps(other, area));
  const found: Surrounding[] = [];

  for (const area of sides) {
    const { rows, overflow } = await readRows(sheet, area, (column) => area.left <= column && column <= area.right);
    const block = filledIn(rows);
    const runsAlong = area.top <= body.first && area.bottom >= body.last && !isDeclared(area);
    const isLong = body.last - body.first >= LONG_TABLE_ROWS && area.bottom <= body.last + 1;
    // A remark on a row, or columns set off by an empty one, travel with their rows.
    const isApart = runsAlong
      ? !isLong && block.some((cell) => suspicion.isKey(cell))
      : isDeclared(area) || block.some((cell) => suspicion.isKey(cell)) || suspicion.looksLikeData(block, false);
    if (isApart) found.push({ area, sample: sampleOf(block), beside: rows, overflows: !!overflow });
  }

  const isFree = ({ row, column }: Block[number]): boolean =>
    !found.some(({ area }) => encloses(area, cellArea(row, column)));
  const aboveBlocks = cutAtGaps(titles, 'row').flatMap((band) => cutAtGaps(band, 'column'));
  const belowBlocks = cutAtGaps(underHeader.filter(isFree), 'row');
  for (const whole of [...aboveBlocks, ...belowBlocks]) {
    const isAbove = whole[0].row < header.top;
    const rows = rowsOf(whole);
    // The sheet's title and the table's own totals stay, whatever follows them.
    const isOwn = (cells: Block): boolean =>
      isAbove ? cells[0] === titles[0] && cells.length === 1 && !suspicion.isKey(cells[0]) : sheet.isTotalRow(cells);
    const start = rows.findIndex((cells) => !isOwn(cells));
    const block = start < 0 ? [] : rows.slice(start).flat();
    if (block.length === 0) continue;
    const area = areaOf(block);
    if (isDeclared(area) || suspicion.namesKey(block) || suspicion.looksLikeData(block, !isAbove)) {
      found.push({ area, sample: sampleOf(block) });
    }
  }

  for (const overflow of [above.overflow, below.overflow]) {
    if (overflow) found.push({ area: { ...overflow, left: 1, right: LAST_COLUMN }, sample: [], overflows: true });
  }
  return found;
}

/** The runs of columns that an empty column parts from the table, and that hold something beside its rows. */
function sideAreas({ left, right, body, sideColumns }: SurveyedTable): Area[] {
  const beside: [number, Span][] = [...sideColumns].filter(([, { top }]) => top <= body.last);
  const areas: Area[] = [];
  for (const [column, { top, bottom }] of beside.sort(([one], [other]) => one - other)) {
    const area = areas.at(-1);
    if (area?.right !== column - 1) areas.push({ top, bottom, left: column, right: column });
    else Object.assign(area, { top: Math.min(top, area.top), bottom: Math.max(bottom, area.bottom), right: column });
  }
  return areas.filter((area) => area.right < left - 1 || area.left > right + 1);
}
