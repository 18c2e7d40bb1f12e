/** Puts all that a workbook's parts have besides their own data cells through the gate. */
import type { JobContext, SplitOptions } from '#contract';
import type { FramedSheet } from '../plan/frame.js';
import type { WorkbookPlan } from '../plan/plan-workbook.js';
import type { DefinedName } from '../source/defined-names.js';
import type { ExcelTable } from '../source/excel-tables.js';
import { NameBook, type Reach } from '../source/formulas/reads.js';
import type { CommonItem } from './common-item.js';
import { judge, type Verdicts } from './gate.js';
import { cellKey } from './outer-cells.js';
import { reportDoubts } from './report.js';
import { tablesOf } from './tables.js';
import { dataCellsOf } from './workbook/data-cells.js';
import { Figures } from './workbook/figures.js';
import { CommonCells, type SheetItems } from './workbook/sheet-items.js';
import { SummaryCells } from './workbook/summary-items.js';
import { DroppedSheets } from './workbook/through-sheets.js';

/** What a workbook holds outside its cells: comments, drawings, rules, names and properties. */
export interface PackageContent {
  readonly commonItems: readonly CommonItem[];
  readonly definedNames: readonly DefinedName[];
  usableNames: (verdicts: Verdicts) => readonly DefinedName[];
}

export interface JudgedSheet extends FramedSheet {
  /** What the gate judged of its cells, and of its name. A sheet that is kept whole is not judged. */
  readonly items?: SheetItems;
  readonly nameItem?: CommonItem;
  /** The columns whose data the formulas around it were seen to read. */
  readonly columnsRead: ReadonlySet<number>;
}

export interface Judgement {
  readonly verdicts: Verdicts;
  readonly sheets: readonly JudgedSheet[];
  /** The names and tables that formulas may go on using. */
  readonly names: NameBook;
}

export async function judgeWorkbook(
  plan: WorkbookPlan,
  content: PackageContent,
  options: SplitOptions,
  { signal, warn }: JobContext,
): Promise<Judgement> {
  const { workbook, kept, summaries, rowsByPart } = plan;
  const planned = [...plan.split, ...kept, ...summaries];
  const tables = planned.flatMap(({ layout }) => layout.tables);
  const reach: Reach = {
    whole: new Set(kept.map(({ id }) => id)),
    pivots: summaries.flatMap(({ id, summary }) =>
      summary.pivots.flatMap(({ recipe, area }) => (recipe ? { sheet: id, area } : [])),
    ),
  };
  const names = new NameBook(content.definedNames, tables, reach);
  const dropped = new DroppedSheets({ workbook, signal }, new Set(planned.map(({ id }) => id)), names);
  const data = plan.split.map((sheet, nth) => dataCellsOf(sheet, (row) => plan.partOf(nth, row)));
  const common = new Map<FramedSheet, CommonCells | SummaryCells>();
  for (const [nth, each] of plan.split.entries()) {
    const sheet = await dropped.writtenInto(each);
    common.set(sheet, await CommonCells.read(sheet, data[nth], rowsByPart[nth].subtotals));
  }

  for (const each of summaries) {
    const sheet = await dropped.writtenInto(each);
    common.set(sheet, await SummaryCells.read(sheet, data[0], plan.split, plan, names));
  }
  const columnsRead = new Map([...common.keys(), ...kept].map((sheet) => [sheet, new Set<number>()]));
  const figures = new Figures(
    [...columnsRead.keys()],
    names,
    (sheet, cell) => !!common.get(sheet)?.isRecomputed(cell),
    (sheet, column) => columnsRead.get(sheet)?.add(column),
  );
  const sheets = [...columnsRead].map(([sheet, read]): JudgedSheet => {
    const items = common.get(sheet)?.items(figures);
    const nameItem: CommonItem = { place: 'sheet_name', where: sheet.name, text: '', settings: sheet.name };
    return { ...sheet, items, nameItem: items && nameItem, columnsRead: read };
  });

  const all = [
    ...sheets.flatMap(({ items }) =>
      items ? [...items.cells.values(), ...items.formulas.values(), ...(items.pivotWords?.values() ?? [])] : [],
    ),
    ...sheets.flatMap(({ nameItem }) => nameItem ?? []),
    ...content.commonItems,
  ];
  const verdicts = await judge(all, tablesOf(data, plan), options);
  reportDoubts(verdicts.items, warn);
  const usable = sheets.flatMap((sheet) => sheet.layout.tables.filter((table) => keepsTitles(table, sheet, verdicts)));
  return { verdicts, sheets, names: new NameBook(content.usableNames(verdicts), usable, reach) };
}

/** A formula spells out the titles of a table's columns, so it may use a summary's table only if every part sees them. */
function keepsTitles(
  { area, headerRows }: ExcelTable,
  { summary, frame, items }: JudgedSheet,
  verdicts: Verdicts,
): boolean {
  const titles = summary && headerRows > 0 ? frame.cellsIn({ ...area, bottom: area.top }) : [];
  return titles.every(({ row, column }) => {
    const item = items?.cells.get(cellKey(row, column));
    return !item || (!item.audience && verdicts.admitsEverywhere(item));
  });
}
