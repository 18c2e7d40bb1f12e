import { join } from 'node:path';
import { type JobContext, type JobOutcome, type SplitOptions, text } from '#contract';
import { LAST_ROW, type Workbook } from '#workbook';
import { NameBook } from '../formulas/reads.js';
import { Figures } from '../frame/figures.js';
import { packResult } from '../output/result-zip.js';
import { Spill } from '../output/spill.js';
import { definedNames, Packer } from '../package/index.js';
import { distinctNames, SHEET_NAMES } from '../plan/names.js';
import type { Plan } from '../plan/plan.js';
import { RowMap } from '../row-map.js';
import type { SourceSheet } from '../source-sheet.js';
import { BlockPool, BlockWriter } from './block-writer.js';
import { type Deal, Dealer } from './dealer.js';
import { PartBook } from './part-book.js';
import { PartFiles } from './part-file.js';
import { PartSheet } from './part-sheet.js';
import { StringCache } from './part-strings.js';
import { sharesOf } from './shares.js';

/** The sheets that travel. `split` is in the order that the plan counts them in. */
export interface Travellers {
  workbook: Workbook;
  split: readonly SourceSheet[];
  kept: readonly SourceSheet[];
}

interface Output {
  book: PartBook;
  /** In tab order. */
  sheets: PartSheet[];
}

/** The last two steps for a workbook: deals the rows out, then packs the parts. */
export async function writeParts(
  travellers: Travellers,
  plan: Plan,
  options: SplitOptions,
  context: JobContext,
): Promise<JobOutcome> {
  const spill = new Spill(join(context.workFolder, 'blocks'));
  try {
    return await new Writing(travellers, plan, options.output === 'sheets', spill, context).run();
  } finally {
    await spill.close();
  }
}

class Writing {
  private readonly figures: Figures;
  private readonly pool: BlockPool;
  private readonly outputs: Output[];
  /** In the order in which the sheets must be written: those that all parts share come first. */
  private readonly deals = new Map<SourceSheet, Deal & { parts: PartSheet[] }>();
  private packer?: Packer;

  constructor(
    private readonly travellers: Travellers,
    private readonly plan: Plan,
    private readonly asSheets: boolean,
    private readonly spill: Spill,
    private readonly context: JobContext,
  ) {
    const { workbook, split, kept } = travellers;
    const all = [...split, ...kept];
    this.figures = new Figures(
      all,
      new NameBook(
        definedNames(workbook),
        all.flatMap(({ layout }) => layout.tables),
      ),
    );
    this.pool = new BlockPool(spill, plan.parts.length);

    const cache = new StringCache(workbook.strings, plan.files.length);
    const keepsMetadata = (vm: number): boolean => this.packer?.keepsValueMetadata(vm) ?? false;
    const commonBook = new PartBook(cache, keepsMetadata);
    const common = kept.filter(({ isCommon }) => isCommon).map((sheet) => this.wholeSheet(sheet, commonBook));
    introduce(common, []);
    for (const part of common) {
      this.deals.set(part.source, {
        span: { top: 1, bottom: LAST_ROW },
        partOf: () => part,
        subtotals: new Map(),
        parts: [part],
      });
    }

    this.outputs = plan.files.map(() => {
      const book = new PartBook(cache, keepsMetadata, commonBook);
      const framed = kept.filter(({ isCommon }) => !isCommon).map((sheet) => this.wholeSheet(sheet, book));
      introduce(framed, common);
      return { book, sheets: [...common, ...framed] };
    });
    this.addSplitSheets();
  }

  async run(): Promise<JobOutcome> {
    const { travellers, outputs, plan, context } = this;
    this.report(0);
    const packer = (this.packer = await Packer.prepare(
      travellers.workbook,
      outputs.map(({ sheets }) => sheets),
      context,
    ));
    const rows = await this.dealRows();
    const files = new PartFiles(travellers.workbook, packer);
    const outcome = await packResult(
      plan.files,
      (index) => files.contentOf(index, outputs[index].sheets, outputs[index].book),
      context,
    );
    return this.asSheets
      ? { ...outcome, message: text('split_done_as_sheets', { rows, sheets: plan.parts.length }) }
      : outcome;
  }

  private wholeSheet(source: SourceSheet, book: PartBook): PartSheet {
    return new PartSheet(source, source.name, RowMap.WHOLE, book, new BlockWriter(this.pool), this.figures);
  }

  private addSplitSheets(): void {
    const { plan, outputs, asSheets } = this;
    const { split, kept } = this.travellers;
    const wishes = plan.parts.flatMap(({ name }) =>
      split.map((sheet) => (split.length > 1 ? `${name} - ${sheet.name}` : name)),
    );
    const names = asSheets
      ? distinctNames(
          wishes,
          SHEET_NAMES,
          kept.map(({ name }) => name),
        )
      : [];
    const outputOf = (part: number): Output => outputs[asSheets ? 0 : part];

    const bySheet = split.map((source, nth) => {
      if (!source.table) return [];
      const { body } = source.table;
      const { maps, subtotals } = sharesOf(source, body, plan.parts.length, (row) => plan.partOf(nth, row));
      const parts = maps.map((rows, part) => {
        const name = names[part * split.length + nth] ?? source.name;
        return new PartSheet(source, name, rows, outputOf(part).book, new BlockWriter(this.pool), this.figures);
      });
      this.deals.set(source, {
        span: { top: body.first, bottom: body.last },
        partOf: (row) => {
          const part = plan.partOf(nth, row);
          return part < 0 ? undefined : parts[part];
        },
        subtotals: new Map([...subtotals].map(([row, some]) => [row, some.map((part) => parts[part])])),
        parts,
      });
      if (asSheets) parts.filter(({ rows }) => rows.rows.length > 0).forEach((part, copy) => (part.copy = copy));
      return parts;
    });

    const wholeSheets = outputs.map(({ sheets }) => [...sheets]);
    for (const part of plan.parts.keys()) {
      const own = bySheet.map((parts) => parts[part]).filter(({ rows }) => !asSheets || rows.rows.length > 0);
      const whole = wholeSheets[asSheets ? 0 : part];
      introduce(own, whole);
      if (!asSheets)
        introduce(
          whole.filter(({ source }) => !source.isCommon),
          [...own, ...whole],
        );
      outputOf(part).sheets.push(...own);
    }
    const placeOf = ({ source }: PartSheet): number => (asSheets && source.table ? split[0] : source).sheet.entry.index;
    for (const { sheets } of outputs) sheets.sort((one, other) => placeOf(one) - placeOf(other));
  }

  private async dealRows(): Promise<number> {
    let done = 0;
    let left = this.deals.size;
    for (const [sheet, deal] of this.deals) {
      const dealer = new Dealer(sheet, deal, this.figures, this.asSheets);
      await sheet.runs.passOver([deal.span], (scanner) => {
        dealer.dealRun(scanner);
        this.report(done + dealer.dataRows);
        return this.spill.keepUp();
      });
      sheet.values.passed(LAST_ROW);
      done += dealer.dataRows;
      // The next sheet's writers need the buffers.
      if (--left > 0) for (const { out } of deal.parts) out.flush();
    }
    await this.spill.drain();
    return done;
  }

  private report(done: number): void {
    const { parts, rows } = this.plan;
    const phase = text('split_dealing', { rows, count: parts.length, asSheets: this.asSheets });
    this.context.progress({ step: 'splitting', phase, unit: 'rows', done, total: rows });
  }
}

/** Lets the formulas of `sheets` reach each other, and `others`. */
function introduce(sheets: readonly PartSheet[], others: readonly PartSheet[]): void {
  const neighbours = new Map([...others, ...sheets].map((sheet) => [sheet.source.id, sheet]));
  for (const sheet of sheets) sheet.neighbours = neighbours;
}
