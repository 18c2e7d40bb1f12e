/** What becomes of the blocks around a table that are neither its data nor plain notes. */
import { ask, type JobContext, type SplitOptions, text } from '#contract';
import { type Block, isDoubt, type TableMap } from '#table';
import { type Area, formatArea, LAST_COLUMN } from '#workbook';
import { fingerprintOf } from '../survey/wording.js';

const AREAS_IN_QUESTION = 50;
const CELLS_QUOTED = 8;

export interface Surroundings {
  /** Outside the data rows, or beside them, and in no part. */
  readonly cleared: Area[];
  /** Other tables that every part gets as they are. */
  readonly kept: Area[];
  /** Beside the data rows and in every part: kept tables, and totals, which each part works out anew. */
  readonly pinned: Area[];
}

interface Doubt extends Block {
  table: TableMap;
  /** With its sheet's name, if there are several. */
  range: string;
}

/** A row that may be a record never goes to everyone. */
const mayBeRecords = ({ kind }: Block): boolean => kind !== 'table';

function doubtsOf(table: TableMap, { footer }: SplitOptions): Block[] {
  const goesAnyway = (block: Block): boolean =>
    footer === 'drop' && block.area.top > table.body.bottom && (!mayBeRecords(block) || table.lastRow !== undefined);
  return table.blocks.filter((block) => isDoubt(block) && !goesAnyway(block));
}

/** It fits the same block under a longer table too. A block that is too large to be known whole has none. */
const fingerprintOfBlock = ({ kind, area, spots }: Block): string | undefined =>
  spots.some(({ row }) => row === area.bottom) ? fingerprintOf([kind, spots.map((spot) => spot.text)]) : undefined;

/** What a recipe remembers of the answer `keep`. */
export const keptSurroundings = (tables: readonly TableMap[], options: SplitOptions): string[] =>
  (options.surroundings ?? 'keep') === 'keep'
    ? tables.flatMap((table) => doubtsOf(table, options).flatMap((block) => fingerprintOfBlock(block) ?? []))
    : [];

const rangesOf = (doubts: readonly Doubt[]): { ranges: string[] } => ({
  ranges: doubts.slice(0, AREAS_IN_QUESTION).map(({ range }) => range),
});

function askAbout(doubts: readonly Doubt[]): never {
  const mayBeData = doubts.some((doubt) => mayBeRecords(doubt) && doubt.area.top >= doubt.table.firstRow);
  const mayBeKept = !doubts.every(mayBeRecords);
  ask({
    option: 'surroundings',
    prompt: text(mayBeData ? 'ask_stray_rows' : 'ask_surroundings', rangesOf(doubts)),
    choices: [
      { value: 'drop', label: text('choice_drop_surroundings') },
      ...(mayBeKept ? [{ value: 'keep', label: text('choice_keep_surroundings') }] : []),
      ...(mayBeData ? [{ value: 'data', label: text('choice_rows_are_data') }] : []),
    ],
    areas: doubts.slice(0, AREAS_IN_QUESTION).map(({ table, area, spots }) => ({
      sheet: table.sheet.name,
      range: formatArea(area),
      sample: spots.slice(0, CELLS_QUOTED).map((spot) => spot.text.slice(0, 80)),
    })),
  });
}

/** For each table. Asks about `surroundings` if there are any, and says what was left out. */
export function settleSurroundings(
  tables: readonly TableMap[],
  options: SplitOptions,
  { warn }: JobContext,
): Surroundings[] {
  const doubts = tables.flatMap((table) =>
    doubtsOf(table, options).map((block): Doubt => {
      const range = formatArea(block.area);
      return { ...block, table, range: tables.length > 1 ? `${table.sheet.name}!${range}` : range };
    }),
  );
  const wasKept = (doubt: Doubt): boolean =>
    options.made_for?.surroundings?.includes(fingerprintOfBlock(doubt) ?? '') ?? false;
  if (!options.surroundings && !doubts.every(wasKept)) askAbout(doubts);
  const keeps = (options.surroundings ?? 'keep') === 'keep';

  const isKept = (block: Block): boolean => keeps && !mayBeRecords(block);
  const [kept, dropped] = [doubts.filter(isKept), doubts.filter((doubt) => !isKept(doubt))];
  if (kept.length > 0) warn(text('surroundings_kept', rangesOf(kept)));
  if (dropped.length > 0) warn(text(keeps ? 'rows_withheld' : 'surroundings_dropped', rangesOf(dropped)));

  return tables.map((table) => {
    const { body, blocks } = table;
    const areasOf = (some: readonly Block[]): Area[] => some.map(({ area }) => area);
    const furniture = [...table.runs()].filter(({ role }) => role === 'furniture');
    if (furniture.length > 0) warn(text('page_rows_dropped', { row: furniture[0].top }));
    const gone = blocks.filter((block) => isDoubt(block) && !isKept(block));
    const rowsGone = [
      ...areasOf(gone.filter(({ isBeside }) => !isBeside)),
      ...furniture.map(({ top, bottom }) => ({ top, bottom, left: 1, right: LAST_COLUMN })),
    ];
    const keptHere = blocks.filter((block) => isDoubt(block) && isKept(block));
    return {
      cleared: [
        ...areasOf(gone.filter(({ isBeside }) => isBeside)),
        ...rowsGone.filter(({ top, bottom }) => top < body.top || bottom > body.bottom),
      ],
      kept: areasOf(keptHere),
      pinned: areasOf(
        [...keptHere, ...blocks.filter(({ kind }) => kind === 'totals')].filter(({ isBeside }) => isBeside),
      ),
    };
  });
}
