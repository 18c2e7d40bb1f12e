/** The first stage for a workbook: one pass over each sheet that goes into the parts. */
import { type JobContext, JobError, type SplitOptions, text } from '#contract';
import type { IndexedRows, Workbook, WorkbookInput, XlsxSheet } from '#workbook';
import { SheetFormulas } from '../source/formulas/sheet-formulas.js';
import { readLayout, type SheetLayout } from '../source/layout.js';
import { type PictureCall, pictureCallsAt } from '../source/picture-calls.js';
import type { PivotCache } from '../source/pivots/pivot-cache.js';
import type { SourceCell, SourceRow } from '../source/source-row.js';
import { CellLog } from './cell-log.js';
import { type KeyedTable, keyedTableOf } from './keyed-table.js';
import { MOST_FRAME_CELLS, readRows } from './read-rows.js';
import { noteFilled } from './recipe-header.js';
import { sheetsByRole } from './sheet-roles.js';
import { SheetRuns } from './sheet-runs.js';
import { SheetSurvey } from './survey-sheet.js';
import { outsidePivots, readSummary, type SummaryContent } from './survey-summary.js';
import type { Survey } from './survey.js';

export interface SurveyedSheet {
  readonly workbook: Workbook;
  readonly sheet: XlsxSheet;
  readonly name: string;
  /** Its name as formulas compare it. */
  readonly id: string;
  /** For the later passes over its rows. */
  readonly runs: SheetRuns;
  readonly formulas: SheetFormulas;
  readonly layout: SheetLayout;
}

/** A sheet that is split. */
export interface SurveyedTable extends SurveyedSheet {
  readonly table: Survey;
  readonly log: CellLog;
  /** The cells in its data rows that are in none of the table's columns. */
  readonly remarks: readonly SourceCell[];
  readonly holdsData: (column: number) => boolean;
}

/** A sheet that is not split. */
export interface WholeSheet extends SurveyedSheet {
  /** The columns that have any value or formula. */
  readonly filled: ReadonlySet<number>;
}

/** A sheet that every part gets whole. */
export interface KeptSheet extends WholeSheet {
  /** Only if its formulas may read other sheets, so that it differs from part to part, or if it loses a pivot table. */
  readonly rows: readonly SourceRow[] | undefined;
}

/** A sheet that is worked out anew for each part. */
export type SurveyedSummary = WholeSheet & SummaryContent;

export interface WorkbookSurvey {
  readonly input: WorkbookInput;
  readonly workbook: Workbook;
  readonly extension: string;
  /** The sheet that was chosen comes first. */
  readonly split: readonly SurveyedTable[];
  readonly kept: readonly KeptSheet[];
  readonly summaries: readonly SurveyedSummary[];
}

type UnreadSheet = Omit<SurveyedSheet, 'layout'>;

export async function surveyWorkbook(
  input: WorkbookInput,
  options: SplitOptions,
  context: JobContext,
): Promise<WorkbookSurvey> {
  const { workbook } = input;
  const chosen = await keyedTableOf(input, options);
  const { split: tables, keep, recompute } = await sheetsByRole(input, chosen, options);
  const open = (sheet: XlsxSheet): UnreadSheet => {
    const runs = new SheetRuns(workbook, sheet.entry, context);
    return { workbook, sheet, name: sheet.name, id: sheet.name.toLowerCase(), runs, formulas: new SheetFormulas() };
  };
  const toSplit = tables.map(({ table }) => open(table.sheet));
  const [toKeep, toRecompute] = [keep.map(open), recompute.map(open)];

  const streams = [workbook.strings, ...[...toSplit, ...toKeep, ...toRecompute].map(({ runs }) => runs.stream)];
  const total = streams.reduce((sum, { bytesTotal }) => sum + bytesTotal, 0);
  const reporter =
    ({ name }: UnreadSheet) =>
    (): void => {
      const done = streams.reduce((sum, { bytesRead }) => sum + bytesRead, 0);
      context.progress({ step: 'reading', phase: text('split_reading', { sheet: name }), unit: 'bytes', done, total });
    };
  await workbook.strings.load(undefined, reporter(toSplit[0]));
  const split: SurveyedTable[] = [];
  for (const [nth, sheet] of toSplit.entries())
    split.push(await surveyTable(sheet, tables[nth], options, context, reporter(sheet)));
  const kept: KeptSheet[] = [];
  for (const sheet of toKeep) kept.push(await surveyWhole(sheet, reporter(sheet)));
  const summaries: SurveyedSummary[] = [];
  const caches = new Map<string, PivotCache>();
  for (const sheet of toRecompute) {
    const { layout, filled } = await surveyWhole(sheet, reporter(sheet), false);
    summaries.push({ ...sheet, layout, filled, ...(await readSummary({ ...sheet, layout }, caches)) });
  }
  return { input, workbook, extension: input.format, split, kept, summaries };
}

async function surveyTable(
  sheet: UnreadSheet,
  keyed: KeyedTable,
  options: SplitOptions,
  context: JobContext,
  onProgress: () => void,
): Promise<SurveyedTable> {
  const log = new CellLog(keyed.table, sheet.workbook, sheet.formulas);
  const survey = new SheetSurvey(keyed, log, options, context);
  const afterRun = (): void => {
    survey.checkSize();
    onProgress();
  };
  const layout = await firstPass(sheet, (rows) => survey.takeRow(rows), afterRun);
  const table = await survey.finish(layout.merges, sheet.runs);
  const { cells: remarks, holdsData } = log.remarks.finish(table);
  return { ...sheet, layout, table, log, remarks, holdsData };
}

async function surveyWhole(sheet: UnreadSheet, onProgress: () => void, wantsRows = true): Promise<KeptSheet> {
  let [formulas, outward] = [0, 0];
  const filled = new Set<number>();
  let lastWay: IndexedRows['way'] | undefined;
  const takeRow = (rows: IndexedRows): void => {
    if (rows.way !== lastWay) noteFilled(rows, filled);
    lastWay = rows.way;
    formulas += rows.formulaCount;
    for (const cell of rows.way.formulaCells) if (sheet.formulas.shapeAt(rows, cell)?.namesOthers) outward++;
  };
  const layout = await firstPass(sheet, takeRow, onProgress);
  const differs = wantsRows && outward + layout.pivots.length > 0;
  const read = differs
    ? await readRows(sheet, { top: 1, bottom: sheet.runs.lastRow }, outsidePivots(layout))
    : undefined;
  // Its formulas could not be followed, and one that reads a pivot table would keep the whole table's figure.
  if (read?.overflow && formulas > 0 && layout.pivots.length > 0)
    throw new JobError('limit_exceeded', text('limit_kept_pivot', { sheet: sheet.name, cells: MOST_FRAME_CELLS }));
  return { ...sheet, layout, filled, rows: read?.overflow ? undefined : read?.rows };
}

async function firstPass(
  { workbook, name, runs }: UnreadSheet,
  visitRow: (rows: IndexedRows) => void,
  afterRun: () => void,
): Promise<SheetLayout> {
  const hasPicturesInCells = workbook.related('cellImage') !== undefined;
  const pictureCalls: PictureCall[] = [];
  await runs.firstPass((rows) => {
    visitRow(rows);
    if (hasPicturesInCells) pictureCalls.push(...pictureCallsAt(rows.scanned(), workbook));
  }, afterRun);
  return readLayout(workbook, name, runs.stream, { eachRow: runs.eachRow, pictureCalls });
}
