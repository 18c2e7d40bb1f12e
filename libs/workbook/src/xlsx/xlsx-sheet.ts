import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cell, Row } from '../cells/cell.js';
import { parseArea } from '../cells/references.js';
import type { Area } from '../formula/references.js';
import type { RowBatch, Sheet, SheetLook } from '../input/sheet.js';
import { parseXml } from '../xml/parse.js';
import { child, childrenOf, isTrue, textOf, type XmlElement } from '../xml/tree.js';
import { looksOf } from './looks.js';
import { CellType, type RowScanner, rowScannerFor } from './row-scanner.js';
import { mergesIn, type SheetStream } from './sheet-stream.js';
import type { SheetEntry, Workbook } from './workbook.js';

/** The first batch is small, since many passes want only the top of the sheet. */
const FIRST_BATCH_CELLS = 2_000;
const BATCH_CELLS = 20_000;

export class XlsxSheet implements Sheet {
  readonly name: string;
  readonly visible: boolean;
  private head?: string;
  private knownMerges?: Area[];

  constructor(
    readonly workbook: Workbook,
    readonly entry: SheetEntry,
  ) {
    this.name = entry.name;
    this.visible = entry.visible;
  }

  async *rows(): AsyncGenerator<RowBatch> {
    const { strings } = this.workbook;
    const stream = this.stream();
    const { bytesTotal } = stream;
    const scanner = rowScannerFor(this.entry.path);
    let rows: Row[] = [];
    let room = FIRST_BATCH_CELLS;
    let runStart = 0;

    for await (const run of stream) {
      this.head = stream.head;
      scanner.load(run);
      while (scanner.next()) {
        if (scanner.filledCount + scanner.formulaCount === 0) continue;
        const needed = stringsNeededBy(scanner);
        if (needed > strings.count) await strings.load(needed);
        const cells = cellsOf(scanner, this.workbook);
        if (cells.length > 0) rows.push({ number: scanner.row, cells });
        if ((room -= cells.length) > 0) continue;
        yield { rows, bytesRead: Math.min(runStart + scanner.rowEnd, stream.bytesRead), bytesTotal };
        await nextTurn();
        rows = [];
        room = BATCH_CELLS;
      }
      runStart = stream.bytesRead;
    }
    this.knownMerges ??= mergesIn(stream.tail);
    yield { rows, bytesRead: bytesTotal, bytesTotal };
  }

  /** A pass that makes no objects: `visit` gets the scanner on each row. The stream that it gives has the sheet's tail. */
  async scan(
    visit: (scanner: RowScanner) => void,
    onProgress?: (read: number, total: number) => void,
  ): Promise<SheetStream> {
    await this.workbook.strings.load();
    const stream = this.stream();
    const scanner = rowScannerFor(this.entry.path);
    for await (const run of stream) {
      for (scanner.load(run); scanner.next();) visit(scanner);
      onProgress?.(stream.bytesRead, stream.bytesTotal);
      await nextTurn();
    }
    this.knownMerges ??= mergesIn(stream.tail);
    return stream;
  }

  async merges(): Promise<Area[]> {
    if (!this.knownMerges) {
      const stream = this.stream();
      const runs = stream[Symbol.asyncIterator]();
      while (!(await runs.next()).done);
      this.knownMerges = mergesIn(stream.tail);
    }
    return this.knownMerges;
  }

  async layout(): Promise<SheetLook> {
    const head = await this.headTree();
    const spans = childrenOf(child(head, 'cols')).map(({ attributes }) => attributes);
    const spanAt = (column: number): Partial<Record<string, string>> =>
      spans.find(({ min, max }) => +min <= column && column <= +max) ?? {};
    return {
      widthOf: (column) => Number(spanAt(column).width) || undefined,
      hides: (column) => isTrue(spanAt(column).hidden) || Number(spanAt(column).width) === 0,
      lookOf: await looksOf(this.workbook),
      declaredTables: [...(await this.tables()), ...this.filterRefs().flatMap((ref) => parseArea(ref) ?? [])],
      pivots: await this.pivots(),
    };
  }

  /** What precedes its rows, such as `cols`. */
  async headTree(): Promise<XmlElement> {
    return parseXml(`${(this.head ??= await this.readHead())}</worksheet>`, this.entry.path);
  }

  stream(): SheetStream {
    return this.workbook.streamOf(this.entry.path);
  }

  private async readHead(): Promise<string> {
    const stream = this.stream();
    const runs = stream[Symbol.asyncIterator]();
    await runs.next();
    await runs.return(undefined);
    return stream.head;
  }

  private async tables(): Promise<SheetLook['declaredTables']> {
    const tables: SheetLook['declaredTables'] = [];
    for (const { kind, path } of await this.workbook.package.relationships(this.entry.path)) {
      if (kind !== 'table' || !path) continue;
      const { ref = '', headerRowCount, totalsRowCount } = (await this.workbook.package.xml(path)).attributes;
      const area = headerRowCount === '0' ? undefined : parseArea(ref);
      if (area) tables.push({ ...area, totalsRow: Number(totalsRowCount) > 0 ? area.bottom : undefined });
    }
    return tables;
  }

  private async pivots(): Promise<Area[]> {
    const areas: Area[] = [];
    for (const { kind, path } of await this.workbook.package.relationships(this.entry.path)) {
      if (kind !== 'pivotTable' || !path) continue;
      const area = parseArea(child(await this.workbook.package.xml(path), 'location')?.attributes.ref ?? '');
      if (area) areas.push(area);
    }
    return areas;
  }

  /** The filter itself comes after the rows, but Excel also gives its range a name. */
  private filterRefs(): string[] {
    return childrenOf(child(this.workbook.xml, 'definedNames'))
      .filter(({ attributes }) => attributes.name === '_xlnm._FilterDatabase')
      .filter(({ attributes }) => attributes.localSheetId === String(this.entry.index))
      .map((name) => textOf(name).slice(textOf(name).lastIndexOf('!') + 1));
  }
}

function stringsNeededBy({ cellCount, type, stringIndex }: RowScanner): number {
  let needed = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    if (type[cell] === CellType.SharedString) needed = Math.max(needed, stringIndex[cell] + 1);
  }
  return needed;
}

/** The scanner's row as typed cells. The strings that it needs must be loaded. */
export function cellsOf(scanner: RowScanner, workbook: Workbook): Row['cells'] {
  const cells: Row['cells'] = [];
  for (let at = 0; at < scanner.cellCount; at++) {
    let cell = workbook.cellAt(scanner, at);
    if (scanner.formulaEnd[at] > scanner.formulaStart[at]) {
      cell ??= withoutResult(scanner, at);
      if (cell) cell.formula = scanner.formulaText(at);
    }
    if (!cell) continue;
    while (cells.length < scanner.column[at] - 1) cells.push(undefined);
    cells.push(cell);
  }
  return cells;
}

/** A formula that gives "" has its result, and is blank. */
export function withoutResult(scanner: RowScanner, at: number): Cell | undefined {
  const tag = scanner.bytes.toString('latin1', scanner.refEnd[at], scanner.tagEnd[at]);
  return / t="(str|s|inlineStr)"/.test(tag) ? undefined : { type: 'uncalculated', value: '', style: scanner.style[at] };
}
