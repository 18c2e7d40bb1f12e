/** The columns that no part gets: those that `drop_columns` names, and hidden ones, which the sender cannot see. */
import { ask, type HiddenColumn, type JobContext, type SplitOptions, text } from '#contract';
import type { Table } from '#table';
import {
  type Area,
  areasAround,
  cellArea,
  childrenOf,
  columnLetters,
  descendants,
  element,
  formatCellRef,
  isTrue,
  LAST_ROW,
  type XmlElement,
} from '#workbook';
import type { DefinedName } from '../source/defined-names.js';
import { NameBook } from '../source/formulas/reads.js';
import type { SheetLayout } from '../source/layout.js';
import { withAttributes, withChildren } from '../source/xml-edit.js';
import { checkSomeColumnStays, droppedColumns } from '../survey/keyed-table.js';
import type { SurveyedTable } from '../survey/survey-workbook.js';
import { readsColumns, waitingFormulas } from './waiting.js';

export interface Columns {
  /** For each sheet: the columns that are dropped, and the areas that are emptied for that. */
  bySheet: { dropped: number[]; emptied: Area[] }[];
  hidden: HiddenColumn[];
}

/** A merged cell shows its value even if its first column is hidden. */
const reachesOut = ({ left, right }: Area, columns: readonly number[]): boolean =>
  columns.includes(left) && columns.filter((column) => left <= column && column <= right).length <= right - left;

function hiddenColumnsOf({ layout, log, table }: SurveyedTable): number[] {
  const ranges = descendants(layout.xml, 'col').filter(
    ({ attributes }) => isTrue(attributes.hidden) || Number(attributes.width) === 0,
  );
  const hidden = ranges.flatMap(({ attributes: { min, max } }) =>
    Array.from({ length: Math.min(Number(max), 2 ** 14) - Number(min) + 1 }, (_, at) => Number(min) + at),
  );
  const shown = layout.merges.filter((merge) => table.roleOf(merge.top) === 'data' && reachesOut(merge, hidden));
  return [...new Set(hidden)].filter((column) => log.isFilled[column] && !shown.some(({ left }) => left === column));
}

/** The first formula of the data rows that waits for input, and needs a hidden column. */
function waitingFormula(
  sheet: SurveyedTable,
  hidden: readonly number[],
  names: NameBook,
  options: SplitOptions,
): string | undefined {
  const found = waitingFormulas(sheet, names, options, hidden).find(
    (use) => !hidden.includes(use.column) && readsColumns(use, hidden, sheet.id, names),
  );
  return found && `${sheet.name}!${formatCellRef(found.top, found.column)}`;
}

/** Of a column that is in view, the titles and notes stay. They only happen to stand in it. */
function emptiedOf({ table, layout }: SurveyedTable, dropped: readonly number[], hidden: readonly number[]): Area[] {
  const totals = [...table.runs()].filter(({ role }) => role === 'total');
  const top = Math.min(table.headerTop, table.body.top);
  const bottom = Math.max(table.body.bottom, totals.at(-1)?.bottom ?? 0);
  const spared = layout.merges.filter((merge) => table.roleOf(merge.top) !== 'data' && reachesOut(merge, dropped));
  return dropped.flatMap((column) => {
    const rows = hidden.includes(column) ? { top: 1, bottom: LAST_ROW } : { top, bottom };
    const holes = spared.filter(({ left }) => left === column).map((merge) => cellArea(merge.top, column));
    return holes.reduce<Area[]>(
      (areas, hole) => areas.flatMap((area) => areasAround(area, hole)),
      [{ ...rows, left: column, right: column }],
    );
  });
}

/** Asks about `hidden_columns` where leaving them out would stop a formula that waits for input. */
export function settleColumns(
  sheets: readonly SurveyedTable[],
  definedNames: readonly DefinedName[],
  options: SplitOptions,
  { warn }: JobContext,
): Columns {
  const named = droppedColumns(
    sheets.map(({ table }) => table),
    options,
  );
  const unseen = sheets.map(hiddenColumnsOf);
  const dropsHidden = options.hidden_columns
    ? options.hidden_columns === 'drop'
    : !options.rows_per_file && options.output !== 'sheets';
  const hidden = sheets.flatMap(({ name: sheet, table }, nth) =>
    unseen[nth].map((column): HiddenColumn => {
      const dropped = dropsHidden || named[nth].includes(column);
      return { sheet, letter: columnLetters(column), name: columnNameOf(table, column), dropped };
    }),
  );
  const namesOf = (some: readonly HiddenColumn[]): string[] => [...new Set(some.map(({ name }) => name))];

  const names = new NameBook(
    definedNames,
    sheets.flatMap(({ layout }) => layout.tables),
  );
  for (const [nth, sheet] of dropsHidden && !options.hidden_columns ? sheets.entries() : []) {
    const unnamed = unseen[nth].filter((column) => !named[nth].includes(column));
    const cell = unnamed.length > 0 && waitingFormula(sheet, unnamed, names, options);
    if (!cell) continue;
    const columns = unnamed.map((column) => columnNameOf(sheet.table, column));
    const choices = (['drop', 'keep'] as const).map((value) => ({ value, label: text(`choice_${value}_hidden`) }));
    ask({ option: 'hidden_columns', prompt: text('ask_hidden_columns', { columns, cell }), choices });
  }
  for (const isDropped of [true, false]) {
    const columns = namesOf(hidden.filter((column) => column.dropped === isDropped));
    if (columns.length > 0) warn(text(isDropped ? 'hidden_columns_dropped' : 'hidden_columns_kept', { columns }));
  }

  const bySheet = sheets.map((sheet, nth) => {
    const dropped = [...new Set([...named[nth], ...(dropsHidden ? unseen[nth] : [])])];
    checkSomeColumnStays(sheet.table, dropped);
    return { dropped, emptied: emptiedOf(sheet, dropped, unseen[nth]) };
  });
  return { bySheet, hidden };
}

/** What a message calls a column. */
export const columnNameOf = ({ columns }: Table, column: number): string =>
  (columns.find((each) => each.column === column)?.title ?? '') || columnLetters(column);

export function withOneHidden(ranges: XmlElement[], column: number): XmlElement[] {
  const covering = ranges.find(({ attributes }) => +attributes.min <= column && column <= +attributes.max);
  const { min = column, max = column } = covering?.attributes ?? {};
  const pieces = [
    { min: +min, max: column - 1 },
    { min: column, max: column, hidden: 1 },
    { min: column + 1, max: +max },
  ];
  const cut = pieces
    .filter((piece) => piece.min <= piece.max)
    .map((piece) => withAttributes(covering ?? element('col'), piece));
  return [...ranges.filter((range) => range !== covering), ...cut];
}

export function withHiddenColumns(layout: SheetLayout, hidden: readonly number[]): SheetLayout {
  if (hidden.length === 0) return layout;
  const lists = childrenOf(layout.xml, 'cols');
  const ranges = hidden.reduce(
    withOneHidden,
    lists.flatMap((list) => childrenOf(list)),
  );
  const cols = element(
    'cols',
    {},
    ranges.sort((one, other) => +one.attributes.min - +other.attributes.min),
  );
  const children = childrenOf(layout.xml)
    .filter((found) => !lists.includes(found))
    .flatMap((found) => (found.name === 'sheetData' ? [cols, found] : found));
  return { ...layout, xml: withChildren(layout.xml, children) };
}
