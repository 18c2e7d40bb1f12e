import type { JobContext } from '#contract';
import { type Area, prefixOf, type Workbook } from '#workbook';
import { CellValues } from './cells/cell-values.js';
import { Holders } from './cells/holders.js';
import type { PartEntry } from './files/part-files.js';
import type { SheetLayout } from './layout.js';
import { Omissions } from './omissions.js';
import { type OutputSheet, Part, type RowResults } from './part.js';
import { prepareSheet, type SheetText, type SheetWriter } from './sheet/worksheet.js';
import type { Source } from './source.js';
import { type DefinedName, NameIndex, typedTextOf } from './workbook/defined-names.js';
import { WorkbookWriter } from './workbook/workbook-writer.js';

/** All of a part but its rows and its string table. */
export interface PackedPart {
  sheets: SheetText[];
  /** Where the string table must be written, also when it is empty. */
  stringsPath: string;
  entries: PartEntry[];
}

/**
 * Builds everything around each part's rows. It reads the source once, and packing a part then takes time in
 * proportion to that part. Nothing travels unless its kind is known: the rest is left out, with a warning.
 */
export class Packer {
  /** SpreadsheetML's namespace, which differs in a Strict workbook. */
  readonly namespace: string;
  readonly extension: 'xlsx' | 'xlsm';

  private constructor(
    private readonly source: Source,
    private readonly book: WorkbookWriter,
    private readonly sheets: ReadonlyMap<SheetLayout, SheetWriter>,
  ) {
    const { xml, hasMacros } = source.workbook;
    this.namespace = xml.attributes[`xmlns:${prefixOf(xml)}`.slice(0, -1)];
    this.extension = hasMacros ? 'xlsm' : 'xlsx';
  }

  /** `parts` lists every workbook to write, each as its sheets in tab order. */
  static async prepare(
    workbook: Workbook,
    parts: readonly (readonly OutputSheet[])[],
    { warn, signal }: Pick<JobContext, 'warn' | 'signal'>,
  ): Promise<Packer> {
    const names = await NameIndex.read(workbook);
    const holders = new Holders(workbook, parts, signal);
    const source: Source = {
      workbook,
      signal,
      parts,
      names,
      namesOthers: new Map(names.all.map((name) => [name, holders.watchMentions(typedTextOf(name))])),
      omissions: new Omissions(warn),
      values: new CellValues(workbook, signal),
      holders,
    };
    const book = await WorkbookWriter.prepare(source);
    const sheets = new Map<SheetLayout, SheetWriter>();
    for (const { layout } of parts.flat()) {
      if (!sheets.has(layout)) sheets.set(layout, await prepareSheet(layout, source));
    }
    await source.values.load();
    await source.holders.load();
    source.omissions.tellUnknown();
    return new Packer(source, book, sheets);
  }

  /** The defined names that a cell's formula may go on using: no part is denied them for what they say. */
  get usableNames(): DefinedName[] {
    const { names, namesOthers, parts } = this.source;
    return names.all.filter((name) => !parts.some((_, part) => namesOthers.get(name)?.(part)));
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

  pack(index: number, results: RowResults): PackedPart {
    const part = new Part(this.source, index, results);
    const file = this.book.begin(part);
    const sheets = part.sheets.flatMap((sheet) => this.sheets.get(sheet.layout)?.(sheet) ?? []);
    const stringsPath = this.book.finish(part, file, this.namespace);
    return { sheets, stringsPath, entries: part.files.finish() };
  }
}
