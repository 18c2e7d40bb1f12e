import { LAST_ROW } from '#workbook';
import { NameBook } from '../formulas/reads.js';
import { Figures } from '../frame/figures.js';
import type { Spill } from '../output/spill.js';
import type { Packer } from '../package/index.js';
import type { Plan } from '../plan/plan.js';
import type { Arrangement, Placement, Travellers } from './arrangement.js';
import { BlockPool } from './block-writer.js';
import type { Deal } from './dealer.js';
import { PartBook } from './part-book.js';
import { PartSheet, type Workshop } from './part-sheet.js';
import { StringCache } from './part-strings.js';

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

/** Opens a writer for each sheet of each workbook, and says which rows go to which. */
export function openOutputs(
  travellers: Travellers,
  plan: Plan,
  { books, shares }: Arrangement,
  packer: Packer,
  spill: Spill,
): Outputs {
  const { workbook, split, kept } = travellers;
  const sources = [...split, ...kept];
  const tables = sources.flatMap(({ layout }) => layout.tables);
  const figures = new Figures(sources, new NameBook(packer.usableNames, tables));
  const workshop: Workshop = { figures, packer, pool: new BlockPool(spill, plan.parts.length), renames: plan.asSheets };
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
    subtotals: shares[nth].subtotals,
  }));
  return { outputs, deals: [...wholeDeals, ...splitDeals] };
}

/** Lets the formulas of `sheets` reach each other, and `others`. */
function introduce(sheets: readonly PartSheet[], others: readonly PartSheet[]): void {
  const neighbours = new Map([...others, ...sheets].map((sheet) => [sheet.source.id, sheet]));
  for (const sheet of sheets) sheet.neighbours = neighbours;
}
