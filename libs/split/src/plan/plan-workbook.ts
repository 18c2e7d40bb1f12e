import { type HiddenColumn, type JobContext, SHEET_NAMES, type SplitOptions, text } from '#contract';
import type { Workbook } from '#workbook';
import { definedNames } from '../source/defined-names.js';
import { NameBook } from '../source/formulas/reads.js';
import type { SheetLayout } from '../source/layout.js';
import { RowMap } from '../source/row-map.js';
import { sheetsLost } from '../survey/lost-sheets.js';
import type { RecipientList } from '../survey/recipient-list.js';
import type { WorkbookSurvey } from '../survey/survey-workbook.js';
import { type FramedSheet, type FramedTable, framedWhole, frameTables } from './frame.js';
import { partsBySpan } from './groups.js';
import { followLookups } from './lookups.js';
import { distinctNames } from './names.js';
import { type Plan, planParts } from './plan.js';
import { askForRoles } from './roles-question.js';
import { type FramedSummary, frameSummaries, summaryRowsOf } from './summaries/plan-summary.js';

/** One sheet to write: a source sheet, under a name, with some of its rows. */
export interface OutputSheet {
  readonly layout: SheetLayout;
  readonly name: string;
  readonly rows: RowMap;
  /** Whose rows it has. Undefined for a sheet that is kept whole. */
  readonly part?: number;
}

/** A sheet of a workbook in the result. */
export interface Placement extends OutputSheet {
  readonly source: FramedSheet;
  /** Which copy of its source it is in its workbook. */
  readonly copy: number;
}

export interface WorkbookPlan extends Plan {
  readonly workbook: Workbook;
  /** In the order that `partOf` counts them in. */
  readonly split: readonly FramedTable[];
  readonly kept: readonly FramedSheet[];
  readonly summaries: readonly FramedSummary[];
  readonly hiddenColumns: HiddenColumn[];
  /** For each of the `files`, its sheets in tab order. */
  readonly books: readonly (readonly Placement[])[];
  /** For each sheet that is split. */
  readonly rowsByPart: readonly RowsByPart[];
}

/** Who gets which rows, and what stands around them. */
export async function planWorkbook(
  survey: WorkbookSurvey,
  options: SplitOptions,
  context: JobContext,
  list?: RecipientList,
): Promise<WorkbookPlan> {
  const { workbook, extension } = survey;
  const pivotSources = survey.summaries.flatMap(({ pivots }) =>
    pivots.flatMap(({ recipe }) => recipe?.cache.source ?? []),
  );
  const { split: tables, hiddenColumns } = await frameTables(survey.split, pivotSources, options, context);
  const kept = survey.kept.map(framedWhole);
  const plan = planParts({ surveys: tables.map(({ table }) => table), extension, list }, options, context);

  await askForRoles(survey, plan, options);

  const names = new NameBook(
    definedNames(workbook),
    [...tables, ...kept, ...survey.summaries].flatMap(({ layout }) => layout.tables),
  );
  const split: FramedTable[] = [];
  for (const table of tables)
    split.push({ ...table, rowsFound: await followLookups(table, [...tables, ...survey.summaries], names) });
  const summaries = frameSummaries(survey.summaries, { split, kept, names }, plan, context);

  const inParts = new Set([...split, ...kept, ...summaries].map(({ name }) => name));
  const dropped = await sheetsLost(survey.input, inParts);
  if (dropped.length > 0) context.warn(text('sheets_dropped', { sheets: dropped }));
  if (kept.length > 0) context.warn(text('sheets_kept', { sheets: kept.map(({ name }) => name) }));
  return { ...plan, workbook, split, kept, summaries, hiddenColumns, ...arrange(split, kept, summaries, plan) };
}

/** Decides which sheets each workbook has, under what names and with which rows. */
function arrange(
  split: readonly FramedTable[],
  kept: readonly FramedSheet[],
  summaries: readonly FramedSummary[],
  plan: Plan,
): Pick<WorkbookPlan, 'books' | 'rowsByPart'> {
  const rowsByPart = split.map((sheet, nth) => rowsByPartOf(sheet, plan.parts.length, (row) => plan.partOf(nth, row)));
  const placed = (source: FramedSheet, rows: RowMap, part?: number): Placement => {
    return { source, layout: source.layout, name: source.name, rows, part, copy: 0 };
  };
  const whole = kept.map((source) => placed(source, RowMap.whole(source.frame.cleared)));
  const summaryRows = summaries.map((sheet) => summaryRowsOf(sheet, plan.parts.length));
  const byPart = plan.parts.map((_, part) => [
    ...split.map((source, nth) => placed(source, rowsByPart[nth].maps[part], part)),
    ...summaries.map((source, nth) => placed(source, summaryRows[nth][part], part)),
  ]);

  const inTabOrder = (sheets: Placement[]): Placement[] => {
    const tabOf = ({ source, part }: Placement): number =>
      (plan.asSheets && part !== undefined ? split[0] : source).sheet.entry.index;
    return [...sheets, ...whole].sort((one, other) => tabOf(one) - tabOf(other));
  };
  const books = plan.asSheets ? [sideBySide(byPart, plan, kept)] : byPart;
  return { books: books.map(inTabOrder), rowsByPart };
}

/** All the parts' sheets for one workbook, named after their keys. */
function sideBySide(byPart: Placement[][], plan: Plan, kept: readonly FramedSheet[]): Placement[] {
  const wished = byPart.flatMap((sheets, part) => {
    const { name } = plan.parts[part];
    const withRows = sheets.filter(({ rows, source }) => !!source.summary || rows.rows.length > 0);
    return withRows.map((sheet) => ({ ...sheet, name: sheets.length > 1 ? `${name} - ${sheet.name}` : name }));
  });
  const namesOf = (sheets: readonly { name: string }[]): string[] => sheets.map(({ name }) => name);
  const names = distinctNames(namesOf(wished), SHEET_NAMES, namesOf(kept));
  const copies = new Map<FramedSheet, number>();
  return wished.map((sheet, at) => {
    const copy = copies.get(sheet.source) ?? 0;
    copies.set(sheet.source, copy + 1);
    return { ...sheet, name: names[at], copy };
  });
}

/** Which rows of one sheet each part gets. */
export interface RowsByPart {
  /** By part. */
  readonly maps: readonly RowMap[];
  /** By subtotal or band: the parts that have rows of its group. */
  readonly subtotals: ReadonlyMap<number, readonly number[]>;
}

function rowsByPartOf(sheet: FramedTable, parts: number, partOf: (row: number) => number): RowsByPart {
  const { body } = sheet.table;
  const subtotals = partsBySpan(sheet.table, parts, partOf);

  const eachRowOfParts = (take: (part: number, row: number) => void): void => {
    for (let row = body.top; row <= body.bottom; row++) {
      const part = partOf(row);
      if (part >= 0) take(part, row);
      else for (const each of subtotals.get(row) ?? []) take(each, row);
    }
  };
  const counts = new Int32Array(parts);
  eachRowOfParts((part) => counts[part]++);
  const rows = Array.from(counts, (count) => new Int32Array(count));
  counts.fill(0);
  eachRowOfParts((part, row) => (rows[part][counts[part]++] = row));

  const { dealt, cleared, emptied, pinned } = sheet.frame;
  return { maps: rows.map((own) => new RowMap({ ...dealt, rows: own, cleared, emptied, pinned })), subtotals };
}
