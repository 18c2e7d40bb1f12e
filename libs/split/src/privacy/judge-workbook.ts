/** Puts all that a workbook's parts have besides their own data cells through the gate. */
import type { JobContext, SplitOptions } from '#contract';
import type { FramedSheet } from '../plan/frame.js';
import type { WorkbookPlan } from '../plan/plan-workbook.js';
import type { DefinedName } from '../source/defined-names.js';
import { NameBook } from '../source/formulas/reads.js';
import type { CommonItem } from './common-item.js';
import { judge, type Verdicts } from './gate.js';
import { reportDoubts } from './report.js';
import { tablesOf } from './tables.js';
import { dataCellsOf } from './workbook/data-cells.js';
import { Figures } from './workbook/figures.js';
import { CommonCells, type SheetItems } from './workbook/sheet-items.js';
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
  const { workbook, kept, rowsByPart } = plan;
  const planned = [...plan.split, ...kept];
  const tables = planned.flatMap(({ layout }) => layout.tables);
  const names = new NameBook(content.definedNames, tables);
  const dropped = new DroppedSheets({ workbook, signal }, new Set(planned.map(({ id }) => id)), names);
  const data = plan.split.map((sheet, nth) => dataCellsOf(sheet, (row) => plan.partOf(nth, row)));
  const common = new Map<FramedSheet, CommonCells>();
  for (const [nth, each] of plan.split.entries()) {
    const sheet = await dropped.writtenInto(each);
    common.set(sheet, await CommonCells.read(sheet, data[nth], rowsByPart[nth].subtotals));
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
    ...sheets.flatMap(({ items }) => (items ? [...items.cells.values(), ...items.formulas.values()] : [])),
    ...sheets.flatMap(({ nameItem }) => nameItem ?? []),
    ...content.commonItems,
  ];
  const verdicts = await judge(all, tablesOf(data, plan), options);
  reportDoubts(verdicts.items, warn);
  return { verdicts, sheets, names: new NameBook(content.usableNames(verdicts), tables) };
}
