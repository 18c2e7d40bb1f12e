import type { JobContext } from '#contract';
import { type Area, prefixOf } from '#workbook';
import type { OutputSheet, WorkbookPlan } from '../plan/plan-workbook.js';
import type { CommonItem } from '../privacy/common-item.js';
import type { Verdicts } from '../privacy/gate.js';
import type { PackageContent } from '../privacy/judge-workbook.js';
import { type DefinedName, NameIndex } from '../source/defined-names.js';
import type { SheetLayout } from '../source/layout.js';
import { CellOwners } from './cells/cell-owners.js';
import { CellValues } from './cells/cell-values.js';
import { CommonContent } from './common-content.js';
import { Omissions } from './omissions.js';
import type { PackageEntry } from './part-package.js';
import { Part, type RowResults } from './part.js';
import { prepareSheet, type SheetText, type SheetWriter } from './sheet/worksheet.js';
import type { SourceBook } from './source-book.js';
import { itemOfName } from './workbook/defined-names.js';
import { WorkbookWriter } from './workbook/workbook-writer.js';

/** All of a part but its rows and its string table. */
export interface PackedPart {
  sheets: SheetText[];
  /** Where the string table must be written, also when it is empty. */
  stringsPath: string;
  entries: PackageEntry[];
}

/**
 * Builds everything around each part's rows. It reads the source once, and packing a part then takes time in
 * proportion to that part. Nothing travels unless its kind is known: the rest is left out, with a warning.
 */
export class Packer implements PackageContent {
  /** SpreadsheetML's namespace, which differs in a Strict workbook. */
  readonly namespace: string;
  readonly extension: 'xlsx' | 'xlsm';

  private constructor(
    private readonly source: SourceBook,
    private readonly book: WorkbookWriter,
    private readonly sheets: ReadonlyMap<SheetLayout, SheetWriter>,
    /** All that the gate must judge before a part is packed. */
    readonly commonItems: readonly CommonItem[],
  ) {
    const { xml, hasMacros } = source.workbook;
    this.namespace = xml.attributes[`xmlns:${prefixOf(xml)}`.slice(0, -1)];
    this.extension = hasMacros ? 'xlsm' : 'xlsx';
  }

  static async prepare(
    { workbook, books: parts, split, summaries }: WorkbookPlan,
    { warn, signal }: Pick<JobContext, 'warn' | 'signal'>,
  ): Promise<Packer> {
    const names = await NameIndex.read(workbook);
    const common = new CommonContent(CellOwners.ofEachSheet(parts));
    const source: SourceBook = {
      workbook,
      signal,
      parts,
      chosen: split[0].layout,
      names,
      nameItems: new Map(names.all.map((name) => [name, itemOfName(name, common)])),
      omissions: new Omissions(
        warn,
        new Set(
          summaries.flatMap(({ summary }) => summary.pivots.flatMap(({ link, cachePath }) => [link.path, cachePath])),
        ),
      ),
      values: new CellValues(
        workbook,
        signal,
        common.sheets.map(({ layout }) => layout),
      ),
      common,
    };
    const book = await WorkbookWriter.prepare(source);
    const sheets = new Map<SheetLayout, SheetWriter>();
    for (const { layout } of parts.flat()) {
      if (!sheets.has(layout)) sheets.set(layout, await prepareSheet(layout, source));
    }
    await source.values.load();
    source.omissions.tellUnknown();
    return new Packer(source, book, sheets, common.finish());
  }

  get definedNames(): readonly DefinedName[] {
    return this.source.names.all;
  }

  /** The defined names that a cell's formula may go on using: no part is denied them for what they say. */
  usableNames({ admitsEverywhere }: Verdicts): DefinedName[] {
    return [...this.source.nameItems].flatMap(([name, item]) => (admitsEverywhere(item) ? name : []));
  }

  /** A table whose name some part may not see gets another in all. Tells whether any did. */
  renameTables({ admitsEverywhere }: Verdicts): boolean {
    const denied = [...this.source.common.tableNames].filter(([, item]) => !admitsEverywhere(item));
    for (const [name] of denied) this.source.names.rename(name);
    return denied.length > 0;
  }

  /** A table's name in a copy of its sheet. The first copy is 0. */
  tableName(name: string, copy: number): string {
    return this.source.names.tableName(name, copy);
  }

  /** Whether a cell may keep its `vm` attribute. */
  keepsValueMetadata(vm: number): boolean {
    return this.book.metadata.keeps(vm);
  }

  /** The rows under the filters that are cleared in this sheet. Those that were hidden must be shown. */
  clearedFilters({ layout, rows }: OutputSheet): Area[] {
    return layout.filters.filter((filter) => !filter.columnsIn(rows)).map(({ area }) => area);
  }

  /** `tabs` are the names of its sheets. */
  pack(index: number, tabs: readonly string[], results: RowResults, verdicts: Verdicts): PackedPart {
    const part = new Part(this.source, index, results, verdicts);
    const file = this.book.begin(part, tabs);
    const sheets = part.sheets.flatMap((sheet) => this.sheets.get(sheet.layout)?.(sheet) ?? []);
    const stringsPath = this.book.finish(part, file, this.namespace);
    return { sheets, stringsPath, entries: part.files.finish() };
  }
}
