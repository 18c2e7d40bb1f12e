import { type Area, cellArea, encloses, LAST_COLUMN, shownText } from '#workbook';
import { isFilled, type SourceCell, type SourceRow } from '../source-row.js';
import type { SplitSheet } from '../source-sheet.js';
import type { SurveyedTable } from '../survey/survey-table.js';
import { areaOf, type Block, cutAtGaps, rowsOf } from './blocks.js';
import { readRows, type RowsRead } from './read-rows.js';
import { holdsOnlyTotals, holdsTotal, Suspicion } from './suspicion.js';

const SAMPLE_CELLS = 8;
/** Columns past an empty one that begin and end with a table of this many rows are that table's. */
const LONG_TABLE_ROWS = 20;

/** Something around the table that may show other groups' data. */
export interface Surrounding {
  area: Area;
  sample: string[];
  /** The rows of one that stands beside the table, with only its own cells. */
  beside?: SourceRow[];
  /** Labelled totals beside the table's top. They show nobody's data once each part has its own figures. */
  isTotals?: boolean;
  /** It is too large to keep. */
  overflows?: boolean;
}

const filledIn = (rows: readonly SourceRow[]): Block => rows.flatMap(({ cells }) => cells.filter(isFilled));
const sampleOf = (block: Block): string[] =>
  block.slice(0, SAMPLE_CELLS).map(({ shown }) => shownText(shown).slice(0, 80));

/** Looks above, below and beside a table. `below` is empty when the footer is dropped anyway. */
export async function findSurroundings(
  sheet: SplitSheet,
  { above, below }: Record<'above' | 'below', RowsRead>,
): Promise<Surrounding[]> {
  const { header } = sheet.table;
  const suspicion = new Suspicion(sheet);
  const beside = await findBeside(sheet, suspicion);
  const isBeside = ({ row, column }: SourceCell): boolean =>
    beside.some(({ area }) => encloses(area, cellArea(row, column)));

  const cells = filledIn([...above.rows, ...below.rows]);
  const titles = cells.filter(({ row }) => row < header.top);
  const lower = cells.filter((cell) => cell.row > header.bottom && !isBeside(cell));
  // The sheet's title and the table's own totals stay, whatever follows them.
  const isTitle = (row: Block): boolean => row[0] === titles[0] && row.length === 1 && !suspicion.isKey(row[0]);
  const blocks = [
    ...cutAtGaps(titles, 'row')
      .flatMap((band) => cutAtGaps(band, 'column'))
      .map((block) => withoutLeading(block, isTitle)),
    ...cutAtGaps(lower, 'row').map((block) => withoutLeading(block, (row) => sheet.isTotalRow(row))),
  ];

  return [
    ...beside,
    ...blocks
      .filter((block) => block.length > 0 && suspicion.fallsOn(block))
      .map((block) => ({ area: areaOf(block), sample: sampleOf(block) })),
    ...[above.overflow, below.overflow].flatMap((rows) =>
      rows ? { area: { ...rows, left: 1, right: LAST_COLUMN }, sample: [], overflows: true } : [],
    ),
  ];
}

function withoutLeading(block: Block, isLeftOut: (row: Block) => boolean): Block {
  const rows = rowsOf(block);
  const start = rows.findIndex((row) => !isLeftOut(row));
  return start < 0 ? [] : rows.slice(start).flat();
}

/** A remark on a row, or more of the table's columns past an empty one, are not among these: they go with their rows. */
async function findBeside(sheet: SplitSheet, suspicion: Suspicion): Promise<Surrounding[]> {
  const { body } = sheet.table;
  const found: Surrounding[] = [];
  for (const area of sideAreas(sheet.table)) {
    const runsAlong = area.top <= body.first && area.bottom >= body.last && !suspicion.isDeclared(area);
    if (runsAlong && body.last - body.first >= LONG_TABLE_ROWS && area.bottom <= body.last + 1) continue;
    const { rows, overflow } = await readRows(sheet, area, (column) => area.left <= column && column <= area.right);
    const block = filledIn(rows);
    const isApart =
      suspicion.isDeclared(area) ||
      block.some((cell) => suspicion.isKey(cell)) ||
      (!runsAlong && (suspicion.looksLikeData(block) || holdsTotal(block)));
    const isTotals = !overflow && area.top <= body.first && holdsOnlyTotals(block);
    if (isApart) found.push({ area, sample: sampleOf(block), beside: rows, isTotals, overflows: !!overflow });
  }
  return found;
}

/** The runs of columns that an empty column parts from the table, and that hold something beside its rows. */
function sideAreas({ left, right, body, sideColumns }: SurveyedTable): Area[] {
  const beside = [...sideColumns].filter(([, { top }]) => top <= body.last);
  const areas: Area[] = [];
  for (const [column, { top, bottom }] of beside.sort(([one], [other]) => one - other)) {
    const area = areas.at(-1);
    if (area?.right !== column - 1) areas.push({ top, bottom, left: column, right: column });
    else Object.assign(area, { top: Math.min(top, area.top), bottom: Math.max(bottom, area.bottom), right: column });
  }
  return areas.filter((area) => area.right < left - 1 || area.left > right + 1);
}
