import { LAST_ROW } from '#workbook';
import { PartSheet, type SheetWriting } from '../../calc/part-sheet.js';
import type { Placement } from '../../plan/arrangement.js';
import { distinctNames, SHEET_NAMES } from '../../plan/names.js';
import type { Judgement, Judging } from '../../privacy/judge-workbook.js';
import { BlockPool } from './block-writer.js';
import type { Deal } from './dealer.js';
import { PartBook } from './part-book.js';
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

export interface Judged extends Judging {
  judgement: Judgement;
}

/** A sheet whose name a part may not see is called `Sheet1` there, or by its place among the tabs. */
function withAdmittedNames(placements: readonly Placement[], { sheetNames, verdicts }: Judgement): Placement[] {
  const taken = placements.map(({ name }) => name);
  return placements.map((placement, at) => {
    const item = sheetNames.get(placement.source);
    if (!item || verdicts.admits(item, placement.part ?? 0)) return placement;
    return { ...placement, name: distinctNames([`Sheet${at + 1}`], SHEET_NAMES, taken)[0] };
  });
}

/** Opens a writer for each sheet of each workbook, and says which rows go to which. */
export function openOutputs({ travellers, plan, arrangement, packer, judgement }: Judged, spill: Spill): Outputs {
  const { workbook, split } = travellers;
  const { rowsByPart } = arrangement;
  const books = arrangement.books.map((placements) => withAdmittedNames(placements, judgement));
  const renames =
    packer.renameTables(judgement.verdicts) ||
    plan.asSheets ||
    books.some((placements) => placements.some(({ name, source }) => name !== source.name));
  const workshop: SheetWriting = { judgement, packer, pool: new BlockPool(spill, plan.parts.length), renames };
  const cache = new StringCache(workbook.strings, books.length);

  const commonBook = new PartBook(cache, packer);
  const common = new Map<Placement, PartSheet>();
  for (const placement of books[0]) {
    if (placement.source.isCommon) common.set(placement, new PartSheet(placement, commonBook, workshop));
  }
  introduce([...common.values()], []);

  const byPart = plan.parts.map((): PartSheet[] => []);
  const outputs = books.map((placements) => {
    const book = new PartBook(cache, packer, commonBook);
    const sheets = placements.map((placement) => common.get(placement) ?? new PartSheet(placement, book, workshop));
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
  const splitDeals = split.map((source, nth): Deal => ({
    source,
    span: source.table.body,
    parts: byPart.map((own) => own.find((sheet) => sheet.source === source)),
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
