/** Puts all that a workbook's parts have besides their own data cells through the gate. */
import type { JobContext, SplitOptions } from '#contract';
import type { Arrangement, SourceSheets } from '../plan/arrangement.js';
import type { Plan } from '../plan/plan.js';
import { NameBook } from '../source/formulas/reads.js';
import type { SourceSheet } from '../survey/source-sheet.js';
import type { Packer } from '../xlsx/packer.js';
import type { CommonItem } from './common-item.js';
import { judge, type Verdicts } from './gate.js';
import { cellKey } from './outer-cells.js';
import { tablesOf } from './tables.js';
import { dataCellsOf } from './workbook/data-cells.js';
import { Figures } from './workbook/figures.js';
import { CommonCells, type SheetItems } from './workbook/sheet-items.js';
import { DroppedSheets } from './workbook/through-sheets.js';

export interface Judgement {
  verdicts: Verdicts;
  /** For each sheet that is split. */
  items: ReadonlyMap<SourceSheet, SheetItems>;
  sheetNames: ReadonlyMap<SourceSheet, CommonItem>;
  figures: Figures;
}

export interface Judging {
  travellers: SourceSheets;
  plan: Plan;
  arrangement: Arrangement;
  packer: Packer;
}

export async function judgeWorkbook(
  { travellers: { workbook, split, kept }, plan, arrangement, packer }: Judging,
  options: SplitOptions,
  { signal }: JobContext,
): Promise<Judgement> {
  const sources = [...split, ...kept];
  const tables = sources.flatMap(({ layout }) => layout.tables);
  const names = new NameBook(packer.definedNames, tables);
  const dropped = new DroppedSheets({ workbook, signal }, new Set(sources.map(({ id }) => id)), names);
  const data = split.map((sheet, nth) => dataCellsOf(sheet, (row) => plan.partOf(nth, row)));
  const common = new Map<SourceSheet, CommonCells>();
  for (const [nth, sheet] of split.entries()) {
    await dropped.writeInto(sheet);
    common.set(sheet, await CommonCells.read(sheet, data[nth], arrangement.rowsByPart[nth].subtotals));
  }

  const unjudged = new Figures(sources, names, (sheet, cell) => !!common.get(sheet)?.isRecomputed(cell));
  const items = new Map([...common].map(([sheet, cells]) => [sheet, cells.items(unjudged)]));
  const sheetNames = new Map<SourceSheet, CommonItem>(
    split.map((sheet) => [sheet, { place: 'sheet_name', where: sheet.name, text: '', settings: sheet.name }]),
  );
  const ofSheets = [...items.values()].flatMap(({ cells, formulas }) => [...cells.values(), ...formulas.values()]);
  const all = [...ofSheets, ...sheetNames.values(), ...packer.commonItems];
  const verdicts = await judge(all, tablesOf(data, plan), options);

  // A formula may have lost a cell or a name that it reads.
  const figures = new Figures(sources, new NameBook(packer.usableNames(verdicts), tables), (sheet, { row, column }) => {
    const item = items.get(sheet)?.cells.get(cellKey(row, column));
    return !!item && (!!item.shownIn || !verdicts.admitsEverywhere(item));
  });
  return { verdicts, items, sheetNames, figures };
}
