import { SHEET_NAMES } from '#contract';
import { LAST_ROW } from '#workbook';
import type { Calculation } from '../../calc/calculation.js';
import type { Renaming } from '../../calc/sheet-in-part.js';
import { distinctNames } from '../../plan/names.js';
import type { Placement, WorkbookPlan } from '../../plan/plan-workbook.js';
import type { Packer } from '../packer.js';
import { BlockPool } from './block-writer.js';
import type { Deal } from './dealer.js';
import { PartBook } from './part-book.js';
import { PartSheet, type SheetWriting } from './part-sheet.js';
import { StringCache } from './part-strings.js';
import type { Spill } from './spill.js';

/** A workbook of the result, while it is written. */
export interface Output {
  book: PartBook;
  /** In tab order. */
  sheets: PartSheet[];
}

export interface Outputs {
  /** One for each file of the plan. */
  outputs: Output[];
  /** In the order in which they must be dealt: the sheets that all parts have in common come first. */
  deals: Deal[];
}

/** A sheet whose name a part may not see is called `Sheet1` there, or by its place among the tabs. */
function withAdmittedNames(placements: readonly Placement[], { sheetOf, verdicts }: Calculation): Placement[] {
  const taken = placements.map(({ name }) => name);
  return placements.map((placement, at) => {
    const item = sheetOf(placement.source).nameItem;
    if (!item || verdicts.admits(item, placement.part ?? 0)) return placement;
    return { ...placement, name: distinctNames([`Sheet${at + 1}`], SHEET_NAMES, taken)[0] };
  });
}

/** Opens a writer for each sheet of each workbook, and says which rows go to which. */
export function openOutputs(plan: WorkbookPlan, packer: Packer, calculation: Calculation, spill: Spill): Outputs {
  const { workbook, split, rowsByPart } = plan;
  const books = plan.books.map((placements) => withAdmittedNames(placements, calculation));
  const renames =
    packer.renameTables(calculation.verdicts) ||
    plan.asSheets ||
    books.some((placements) => placements.some(({ name, source }) => name !== source.name));
  const renaming: Renaming = { renames, tableName: (name, copy) => packer.tableName(name, copy) };
  const writing: SheetWriting = { calculation, renaming, packer, pool: new BlockPool(spill, plan.parts.length) };
  const cache = new StringCache(workbook.strings, books.length);

  const commonBook = new PartBook(cache, packer);
  const common = new Map<Placement, PartSheet>();
  for (const placement of books[0]) {
    if (placement.source.isCommon) common.set(placement, new PartSheet(placement, commonBook, writing));
  }
  introduce([...common.values()], []);

  const byPart = plan.parts.map((): PartSheet[] => []);
  const outputs = books.map((placements) => {
    const book = new PartBook(cache, packer, commonBook);
    const sheets = placements.map((placement) => common.get(placement) ?? new PartSheet(placement, book, writing));
    for (const sheet of sheets) if (sheet.part !== undefined) byPart[sheet.part].push(sheet);
    const whole = sheets.filter(({ part }) => part === undefined);
    // Among a sheet for each key, a whole sheet has no one sheet to read.
    introduce(
      whole.filter(({ source }) => !source.isCommon),
      plan.asSheets ? whole : sheets,
    );
    return { book, sheets, whole };
  });
  for (const [part, own] of byPart.entries()) introduce(own, outputs[plan.asSheets ? 0 : part].whole);

  const wholeDeals = [...common.values()].map((sheet): Deal => {
    return {
      source: sheet.source,
      span: { top: 1, bottom: LAST_ROW },
      parts: [sheet],
      partOf: () => 0,
      subtotals: new Map(),
    };
  });
  const splitDeals = split.map((planned, nth): Deal => ({
    source: calculation.sheetOf(planned),
    span: planned.table.body,
    parts: byPart.map((own) => own.find((sheet) => sheet.source.sheet === planned.sheet)),
    partOf: (row) => plan.partOf(nth, row),
    subtotals: rowsByPart[nth].subtotals,
  }));
  return { outputs, deals: [...wholeDeals, ...splitDeals] };
}

/** Lets the formulas of `sheets` reach each other, and `others`. */
function introduce(sheets: readonly PartSheet[], others: readonly PartSheet[]): void {
  const neighbours = new Map([...others, ...sheets].map((sheet) => [sheet.source.id, sheet]));
  for (const sheet of sheets) sheet.neighbours = neighbours;
}
