/** Puts answers into the original workbook. Its entries are copied as they are, but for the sheets whose cells change. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type JobContext, type SheetTotals, text } from '#contract';
import {
  BlockFile,
  damaged,
  formatCellRef,
  GENERAL,
  numberFormatOf,
  shownText,
  showNumber,
  Workbook,
  WorkbookEdit,
  XlsxSheet,
} from '#workbook';
import { applyAnswers } from './apply-answers.js';
import { renewChartCaches } from './chart-caches.js';
import { insertRows } from './insert-rows.js';
import { passOver } from './pass-over.js';
import { newRowsOf, type PartAnswers, patchesOf } from './placed-answers.js';
import { type Patch, type Patches, type SurveyedOriginal, surveyOriginal } from './sheet-survey.js';
import { firstPlainPivot, movedTotals, renewAll, workOut } from './work-out.js';
import { styleChangeOf } from './write-sheet.js';

export type LoggedChange = [part: number, sheet: string, cell: string, old: string, now: string];

export interface PreparedMerge {
  /** In the order of the sheets and their cells. */
  changes: LoggedChange[];
  write: (path: string) => Promise<void>;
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
