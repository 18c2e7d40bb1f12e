/** Puts answers into the original workbook. Its entries are copied as they are, but for the sheets whose cells change. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type JobContext, type SheetTotals, text, type TotalRow } from '#contract';
import {
  BlockFile,
  child,
  damaged,
  element,
  formatCellRef,
  GENERAL,
  isElement,
  localName,
  numberFormatOf,
  prefixOf,
  shownText,
  showNumber,
  Workbook,
  WorkbookEdit,
  XlsxSheet,
} from '#workbook';
import type { AddedRow, Answer, AnswerBatch } from '../answers.js';
import { renewChartCaches } from './chart-caches.js';
import { insertRows } from './insert-rows.js';
import { NewRows } from './new-rows.js';
import { type NewResult, type NewResults, Recalculation } from './recalculation.js';
import { type Patch, type Patches, type SurveyedOriginal, surveyOriginal } from './sheet-survey.js';
import { type Renewal, renewTypedTotals } from './typed-totals.js';
import { styleChangeOf, writeSheet } from './write-sheet.js';

const CLASHES_NAMED = 50;
/** A row's share reads a typed total, and another typed total sums those shares. Each such step takes a round. */
const MOST_ROUNDS = 3;
const BEFORE_CALCULATION = /^(sheets|functionGroups|externalReferences|definedNames)$/;

/** What counts of one part. */
export interface PartAnswers {
  part: number;
  answers: readonly AnswerBatch[];
  /** Only those that the owner chose. */
  appended: readonly AddedRow[];
}

export type LoggedChange = [part: number, sheet: string, cell: string, old: string, now: string];

export interface PreparedMerge {
  /** In the order of the sheets and their cells. */
  changes: LoggedChange[];
  write: (path: string) => Promise<void>;
}

function newRowsOf(parts: readonly PartAnswers[]): Map<string, NewRows> {
  const bySheet = new Map<string, { counts: Map<number, number>; body: AddedRow['body'] }>();
  for (const { sheet, after, body } of parts.flatMap(({ appended }) => appended)) {
    const own = bySheet.get(sheet.toLowerCase()) ?? { counts: new Map<number, number>(), body };
    own.counts.set(after, (own.counts.get(after) ?? 0) + 1);
    bySheet.set(sheet.toLowerCase(), own);
  }
  return new Map([...bySheet].map(([id, { counts, body }]) => [id, new NewRows(counts, body)]));
}

/** By a sheet's name, at the rows that they have once the added ones are in. A cell with two different answers gets none. */
function patchesOf(
  parts: readonly PartAnswers[],
  newRows: ReadonlyMap<string, NewRows>,
  { warn }: JobContext,
): Map<string, Patches> {
  const bySheet = new Map<string, Patches>();
  const taken = new Map<string, number>();
  const clashes = new Set<string>();
  const put = (sheet: string, part: number, cells: readonly Answer[], rowOf: (row: number) => number): void => {
    const patches = bySheet.get(sheet) ?? new Map<number, Patch[]>();
    bySheet.set(sheet, patches);
    for (const [source, column, value, isDate = false] of cells) {
      const row = rowOf(source);
      const earlier = patches.get(row) ?? [];
      const place = (): string => `${sheet}!${formatCellRef(row, column)}`;
      if (earlier.some((other) => other.column === column && other.value !== value)) clashes.add(place());
      const own = earlier.filter((other) => other.column !== column);
      if (clashes.size === 0 || !clashes.has(place())) own.push({ row, column, value, isDate, part });
      patches.set(
        row,
        own.sort((one, other) => one.column - other.column),
      );
    }
  };
  for (const { part, answers, appended } of parts) {
    const moved = (sheet: string): ((row: number) => number) => {
      const rows = newRows.get(sheet.toLowerCase());
      return (row) => rows?.rowOf(row) ?? row;
    };
    for (const { sheet, cells } of answers) put(sheet, part, cells, moved(sheet));
    for (const { sheet, after, cells } of appended) {
      const nth = (taken.get(`${after} ${sheet}`) ?? 0) + 1;
      taken.set(`${after} ${sheet}`, nth);
      put(sheet, part, cells, () => moved(sheet)(after) + nth);
    }
  }
  if (clashes.size > 0) warn(text('merge_clash', { cells: [...clashes].slice(0, CLASHES_NAMED) }));
  return bySheet;
}

/** The rows of each sheet's totals, once the added rows are in. */
type TotalsBySheet = ReadonlyMap<string, readonly TotalRow[]>;

function movedTotals(totals: readonly SheetTotals[], newRows: ReadonlyMap<string, NewRows>): TotalsBySheet {
  return new Map(
    totals.map(({ sheet, rows }) => {
      const added = newRows.get(sheet.toLowerCase());
      const moved = ([row, top, bottom]: TotalRow): TotalRow =>
        added ? [added.rowOf(row), added.rowOf(top), added.rowOf(bottom) + added.after(bottom)] : [row, top, bottom];
      return [sheet, rows.map(moved)];
    }),
  );
}

async function renewAll(
  sheets: readonly SurveyedOriginal[],
  totals: TotalsBySheet,
  results?: NewResults,
): Promise<Renewal> {
  const all: Renewal = { isChanged: false };
  for (const surveyed of sheets) {
    const own = await renewTypedTotals(surveyed, totals.get(surveyed.sheet.name) ?? [], results?.get(surveyed.id));
    all.isChanged ||= own.isChanged;
    all.stale ??= own.stale;
  }
  return all;
}

/** A converted file's pivot tables have no cache to be refreshed from. */
async function firstPlainPivot(sheets: readonly SurveyedOriginal[]): Promise<string | undefined> {
  for (const { sheet } of sheets) {
    if (sheet.workbook.relationships.some(({ kind }) => kind === 'pivotCacheDefinition')) break;
    const pivot = (await sheet.layout()).pivots?.at(0);
    if (pivot) return `${sheet.name}!${formatCellRef(pivot.top, pivot.left)}`;
  }
  return undefined;
}

/** Works out the formulas, and the typed totals under them, which further formulas may read. */
async function workOut(
  workbook: Workbook,
  sheets: readonly SurveyedOriginal[],
  totals: TotalsBySheet,
  context: JobContext,
): Promise<{ results: NewResults; stale?: string }> {
  const recalculate = (): Promise<NewResults> =>
    new Recalculation(workbook, sheets).run((done, total) => {
      context.signal.throwIfAborted();
      context.progress({ step: 'calculating', phase: text('merge_calculating'), unit: 'rows', done, total });
    });
  let results = await recalculate();
  let stale: string | undefined;
  for (let round = 0; results.size > 0 && round < MOST_ROUNDS; round++) {
    const renewal = await renewAll(sheets, totals, results);
    stale = renewal.stale;
    if (!renewal.isChanged) break;
    results = await recalculate();
  }
  return { results, stale };
}

function shownAnswer(patch: Patch): string {
  const { value, format = GENERAL } = patch;
  if (typeof value !== 'number') return typeof value === 'boolean' ? String(value).toUpperCase() : (value ?? '');
  const pattern = styleChangeOf(patch)?.pattern;
  return showNumber(value, pattern ? numberFormatOf(pattern) : format);
}

function changesOf({ sheet, patches }: SurveyedOriginal): LoggedChange[] {
  const changes: LoggedChange[] = [];
  for (const row of Int32Array.from(patches.keys()).sort()) {
    for (const patch of patches.get(row) ?? []) {
      const cell = formatCellRef(row, patch.column);
      if (patch.style === undefined) throw damaged(`${sheet.name}!${cell}`);
      changes.push([patch.part, sheet.name, cell, shownText(patch.old), shownAnswer(patch)]);
    }
  }
  return changes;
}

async function written(workbook: Workbook, path: string, change: (edit: WorkbookEdit) => Promise<void>): Promise<void> {
  const blocks = new BlockFile(`${path}.blocks`);
  try {
    const edit = new WorkbookEdit(workbook, blocks);
    await change(edit);
    await writeFile(path, await edit.chunks(), { mode: 0o600 });
  } finally {
    blocks.close();
  }
}

/** Calls `use` with the changes that the answers make, before anything is written, so that it can stop for a review. */
export async function mergeInto<Result>(
  original: Workbook,
  parts: readonly PartAnswers[],
  totals: readonly SheetTotals[],
  context: JobContext,
  use: (merge: PreparedMerge) => Promise<Result>,
): Promise<Result> {
  const newRows = newRowsOf(parts);
  let workbook = original;
  if (newRows.size > 0) {
    const rows = parts.reduce((sum, { appended }) => sum + appended.length, 0);
    context.progress({ step: 'appending', phase: text('merge_appending', { rows }), unit: 'rows', done: 0, total: 0 });
    const path = join(context.workFolder, 'with-rows');
    await written(original, path, (edit) => insertRows(edit, newRows, context.signal));
    workbook = await Workbook.open(path, Infinity);
  }
  try {
    const sheets = await surveyAll(workbook, patchesOf(parts, newRows, context), context);
    const changes = sheets.flatMap(changesOf);
    const moved = movedTotals(totals, newRows);
    const plain = changes.length > 0 && ((await renewAll(sheets, moved)).stale ?? (await firstPlainPivot(sheets)));
    if (plain) context.warn(text('merge_figures_typed', { cell: plain }));
    const write = (path: string): Promise<void> =>
      written(workbook, path, async (edit) => {
        if (changes.length === 0) return;
        const { results, stale } = await workOut(workbook, sheets, moved, context);
        if (stale && !plain) context.warn(text('merge_figures_typed', { cell: stale }));
        await applyAnswers(edit, sheets, results, changes.length, context);
        await renewChartCaches(edit, sheets, results);
      });
    return await use({ changes, write });
  } finally {
    if (workbook !== original) await workbook.close();
  }
}

/** Reports the bytes of several sheets that are read one after the other. */
function passOver(
  sheets: readonly XlsxSheet[],
  report: (done: number, total: number) => void,
): (nth: number) => (read: number) => void {
  const sizes = sheets.map(({ workbook, entry }) => workbook.package.entry(entry.path).size);
  const sum = (some: number[]): number => some.reduce((all, size) => all + size, 0);
  report(0, sum(sizes));
  return (nth) => (read) => report(sum(sizes.slice(0, nth)) + read, sum(sizes));
}

async function surveyAll(
  workbook: Workbook,
  patches: Map<string, Patches>,
  context: JobContext,
): Promise<SurveyedOriginal[]> {
  const sheets = workbook.sheets
    .filter(({ kind, path }) => kind === 'worksheet' && path)
    .map((entry) => new XlsxSheet(workbook, entry));
  const lost = [...patches.keys()].find((name) => !sheets.some((sheet) => sheet.name === name));
  if (lost !== undefined) throw damaged(lost);
  const reporter = passOver(sheets, (done, total) => {
    context.signal.throwIfAborted();
    context.progress({ step: 'reading', phase: text('merge_reading'), unit: 'bytes', done, total });
  });
  const surveyed: SurveyedOriginal[] = [];
  for (const [nth, sheet] of sheets.entries())
    surveyed.push(await surveyOriginal(sheet, patches.get(sheet.name) ?? new Map<number, Patch[]>(), reporter(nth)));
  return surveyed;
}

async function applyAnswers(
  edit: WorkbookEdit,
  sheets: readonly SurveyedOriginal[],
  results: NewResults,
  cells: number,
  context: JobContext,
): Promise<void> {
  const { workbook } = edit;
  const patches = sheets.flatMap((sheet) => [...sheet.patches.values()].flat());
  const styles = patches.some(styleChangeOf) ? await edit.styles() : undefined;
  const changed = sheets.filter(({ id, patches: own }) => own.size > 0 || results.get(id)?.size);
  const reporter = passOver(
    changed.map(({ sheet }) => sheet),
    (done, total) => {
      context.signal.throwIfAborted();
      context.progress({ step: 'writing', phase: text('merge_writing', { cells }), unit: 'bytes', done, total });
    },
  );
  for (const [nth, sheet] of changed.entries())
    await writeSheet(sheet, { edit, styles, results: results.get(sheet.id), onProgress: reporter(nth) });

  const replaced = firstCell(
    sheets,
    ({ patches: own }) => own,
    ({ replacesFormula }: Patch) => !!replacesFormula,
  );
  if (replaced) {
    context.warn(text('merge_formulas_replaced', { cell: replaced }));
    await edit.removeRelated('calcChain');
  }
  const pending = firstCell(
    sheets,
    ({ id }) => results.get(id),
    ({ value }: NewResult) => value === undefined,
  );
  if (pending) {
    context.warn(text('merge_figures_pending', { cell: pending }));
    await calculateOnLoad(edit);
  }
  for (const { kind, path } of workbook.relationships) {
    const cache = kind === 'pivotCacheDefinition' && path ? await edit.tree(path) : undefined;
    if (cache && child(cache, 'cacheSource')?.attributes.type === 'worksheet') cache.attributes.refreshOnLoad = '1';
  }
}

function firstCell<Item extends { column: number }>(
  sheets: readonly SurveyedOriginal[],
  rowsOf: (sheet: SurveyedOriginal) => ReadonlyMap<number, readonly Item[]> | undefined,
  isWanted: (item: Item) => boolean,
): string | undefined {
  for (const sheet of sheets) {
    for (const [row, items] of rowsOf(sheet) ?? []) {
      const found = items.find(isWanted);
      if (found) return `${sheet.sheet.name}!${formatCellRef(row, found.column)}`;
    }
  }
  return undefined;
}

async function calculateOnLoad(edit: WorkbookEdit): Promise<void> {
  const book = await edit.tree(edit.workbook.path);
  let settings = child(book, 'calcPr');
  if (!settings) {
    const after = book.children.findLastIndex(
      (node) => isElement(node) && BEFORE_CALCULATION.test(localName(node.name)),
    );
    book.children.splice(after + 1, 0, (settings = element(`${prefixOf(book)}calcPr`)));
  }
  settings.attributes.fullCalcOnLoad = '1';
}
