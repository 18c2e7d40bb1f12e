import { type JobContext, type SplitOptions, text } from '#contract';
import { findColumns, findHeader, including } from '#table';
import type { WorkbookInput, XlsxSheet } from '#workbook';
import type { Decision } from './decision.js';
import { arrange } from './plan/arrangement.js';
import { frameTables } from './plan/frame.js';
import { planParts } from './plan/plan.js';
import { judgeWorkbook } from './privacy/judge-workbook.js';
import { isOneOf, type KeyedTable } from './survey/keyed-table.js';
import { SourceSheet, type SplitSheet } from './survey/source-sheet.js';
import { Packer } from './xlsx/packer.js';
import { writeParts } from './xlsx/write-parts.js';

/** Survey, plan and gate. Every question comes before the first row is written. */
export async function decideWorkbook(
  input: WorkbookInput,
  chosen: KeyedTable,
  options: SplitOptions,
  context: JobContext,
): Promise<Decision> {
  const { workbook } = input;
  const others = input.sheets.filter((sheet) => sheet.visible && sheet !== chosen.table.sheet);
  const tables = [chosen, ...(options.other_sheets === 'split' ? await tablesLike(chosen, others) : [])];
  const keyed = tables.map(({ table }) => new SourceSheet(workbook, table.sheet, context));
  const kept = options.other_sheets === 'keep' ? others.map((sheet) => new SourceSheet(workbook, sheet, context)) : [];

  const streams = [workbook.strings, ...[...keyed, ...kept].map(({ runs }) => runs.stream)];
  const total = streams.reduce((sum, { bytesTotal }) => sum + bytesTotal, 0);
  const reporter =
    ({ name }: SourceSheet) =>
    (): void => {
      const done = streams.reduce((sum, { bytesRead }) => sum + bytesRead, 0);
      context.progress({ step: 'reading', phase: text('split_reading', { sheet: name }), unit: 'bytes', done, total });
    };
  await workbook.strings.load(undefined, reporter(keyed[0]));
  const split: SplitSheet[] = [];
  for (const [nth, sheet] of keyed.entries())
    split.push(await sheet.surveyTable(tables[nth], options, reporter(sheet)));
  for (const sheet of kept) await sheet.surveyWhole(reporter(sheet));

  const hiddenColumns = await frameTables(split, options, context);
  const plan = planParts({ surveys: split.map(({ table }) => table), extension: input.format }, options, context);

  const travelling = new Set([...split, ...kept].map(({ name }) => name));
  const dropped = workbook.sheets.map(({ name }) => name).filter((name) => !travelling.has(name));
  if (dropped.length > 0) context.warn(text('sheets_dropped', { sheets: dropped }));
  if (kept.length > 0) context.warn(text('sheets_kept', { sheets: kept.map(({ name }) => name) }));

  const travellers = { workbook, split, kept };
  const arrangement = arrange(travellers, plan);
  const judging = { travellers, plan, arrangement, packer: await Packer.prepare(workbook, arrangement.books, context) };
  const judgement = await judgeWorkbook(judging, options, context);
  const { items } = judgement.verdicts;
  return {
    plan,
    items,
    hiddenColumns,
    write: (destination) => writeParts({ ...judging, judgement }, destination, context),
  };
}

/** The tables on other sheets that have the key columns, by their titles. */
async function tablesLike(
  { columns: keys, placeholders }: KeyedTable,
  sheets: readonly XlsxSheet[],
): Promise<KeyedTable[]> {
  const titles = keys.map(({ title }) => title);
  const tables: KeyedTable[] = [];
  for (const sheet of keys.length > 0 && titles.every(Boolean) ? sheets : []) {
    const table = await findHeader(sheet, {}, isOneOf(titles));
    const found = titles.map((title) => table?.columns.filter((column) => isOneOf([title])(column.title)) ?? []);
    if (!table || found.some((columns) => columns.length === 0)) continue;
    const columns = found.map(([first]) => first);
    const named = new Map(
      [...placeholders.keys()].flatMap((name) =>
        findColumns(table, name)
          .slice(0, 1)
          .map((column) => [name, column] as const),
      ),
    );
    tables.push({ table: including(table, columns), columns, placeholders: named });
  }
  return tables;
}
