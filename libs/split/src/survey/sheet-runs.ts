import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { JobContext } from '#contract';
import type { Span } from '#table';
import {
  IndexedRows,
  JobLine,
  type RowScanner,
  rowScannerFor,
  RowStore,
  type RowValues,
  LAST_ROW,
  type SheetEntry,
  type SheetStream,
  type Workbook,
} from '#workbook';
import type { EachRow } from '../source/scan-rows.js';

/** A workbook up to this size is inflated once and kept. Of a larger one's sheets only the ends are, with the frame. */
const KEPT_WHOLE_BYTES = 48 << 20;
const KEPT_AT_EACH_END = 6;
/** For the values of all sheets, which share it by their sizes. It holds some 20 million cells. */
const STORE_BYTES = 88 << 20;

interface ScannedRun extends Span {
  length: number;
  bytes: Buffer | undefined;
  /** Where its index lies in the file of indexes. */
  indexStart: number;
  indexEnd: number;
}

/** Called with a scanner that is loaded with the next run of rows, which it must scan to its end. */
type RunVisitor = (scanner: RowScanner) => void | Promise<void>;

/** The passes over one sheet. */
export class SheetRuns {
  readonly stream: SheetStream;
  private readonly runs: ScannedRun[] = [];
  private readonly store: RowStore;
  private readonly workbookBytes: number;
  private readonly indexesPath: string;

  constructor(
    private readonly workbook: Workbook,
    private readonly sheet: SheetEntry,
    private readonly context: Pick<JobContext, 'signal' | 'workFolder'>,
  ) {
    this.indexesPath = join(context.workFolder, `indexes-${randomUUID()}`);
    this.stream = workbook.streamOf(sheet.path);
    this.workbookBytes = workbook.package.entries.reduce((sum, { size }) => sum + size, 0);
    this.store = new RowStore(sheet.path, (STORE_BYTES * this.stream.bytesTotal) / this.workbookBytes);
  }

  get lastRow(): number {
    return this.runs.at(-1)?.bottom ?? 0;
  }

  /** Any thread scans a run and makes its index. Its rows are then visited in order. */
  async firstPass(visitRow: (rows: IndexedRows) => void, afterRun: () => void): Promise<void> {
    const rows = new IndexedRows(this.sheet.path);
    const visitRun = (bytes: Buffer, index: Uint8Array): void => {
      const top = rows.row + 1;
      appendFileSync(this.indexesPath, index);
      for (rows.load(bytes, index); rows.next(); visitRow(rows)) this.store.add(rows);
      this.addRun({ top, bottom: rows.row }, bytes, index.length);
      afterRun();
    };
    await JobLine.run(async (line) => {
      for await (const bytes of this.stream) {
        await line.add('index', [bytes], (index) => visitRun(bytes, index));
        await this.breathe();
      }
    });
  }

  /** For the memory that they take. `eachRow` reads the sheet again from then on. */
  forgetValues(): void {
    this.store.forget();
  }

  readonly eachRow: EachRow = async ({ top = 1, bottom = LAST_ROW, columns, isDone }, visit) => {
    const visitRun = (run: RowValues): void => {
      while (run.next()) if (run.row >= top && run.row <= bottom) visit(run);
    };
    if (!this.store.holds(bottom, columns)) return this.passOver([{ top, bottom }], visitRun, isDone);
    for (const run of this.store.runs()) {
      if (isDone?.()) return;
      visitRun(run);
      await this.breathe();
      if (run.row >= bottom) return;
    }
  };

  /** Visits the runs that hold any of these rows, with their XML. */
  async passOver(spans: readonly Span[], visit: RunVisitor, isDone?: () => boolean): Promise<void> {
    const scanner = rowScannerFor(this.sheet.path);
    if (isDone?.()) return;
    for await (const { top, bytes } of this.runsWith(spans)) {
      scanner.row = top - 1;
      scanner.load(bytes);
      await visit(scanner);
      if (isDone?.()) return;
    }
  }

  /** The same by the indexes of the first pass, so that no row need be scanned. */
  async passOverIndexed(span: Span, visit: (rows: IndexedRows) => Promise<void>): Promise<void> {
    if (this.runs.length === 0) return;
    const rows = new IndexedRows(this.sheet.path);
    const buffer = new Uint8Array(this.runs.reduce((most, run) => Math.max(most, run.indexEnd - run.indexStart), 0));
    const file = openSync(this.indexesPath, 'r');
    try {
      for await (const { top, bytes, indexStart, indexEnd } of this.runsWith([span])) {
        const index = buffer.subarray(0, indexEnd - indexStart);
        if (readSync(file, index, { position: indexStart }) < index.length) throw new Error('An index was cut short');
        rows.row = top - 1;
        rows.load(bytes, index);
        await visit(rows);
      }
    } finally {
      closeSync(file);
    }
  }

  private addRun(span: Span, bytes: Buffer, indexLength: number): void {
    const { runs } = this;
    const indexStart = runs.at(-1)?.indexEnd ?? 0;
    runs.push({ ...span, length: bytes.length, bytes, indexStart, indexEnd: indexStart + indexLength });
    const passed = runs.length - 1 - KEPT_AT_EACH_END;
    if (this.workbookBytes > KEPT_WHOLE_BYTES && passed >= KEPT_AT_EACH_END) runs[passed].bytes = undefined;
  }

  private async *runsWith(spans: readonly Span[]): AsyncGenerator<ScannedRun & { bytes: Buffer }> {
    const wanted = this.runs.map((run) => spans.some(({ top, bottom }) => top <= run.bottom && run.top <= bottom));
    const isKept = this.runs.every((run, nth) => run.bytes ?? !wanted[nth]);
    const source = isKept ? this.runs.map((run) => run.bytes) : this.workbook.streamOf(this.sheet.path);
    const last = wanted.lastIndexOf(true);
    let nth = 0;
    for await (const bytes of source) {
      if (nth > last) return;
      const run = this.runs[nth];
      if (bytes && bytes.length !== run.length) throw new Error('A pass cut the sheet into other runs');
      if (!wanted[nth++] || !bytes) continue;
      yield { ...run, bytes };
      await this.breathe();
    }
  }

  private async breathe(): Promise<void> {
    await setImmediate();
    this.context.signal.throwIfAborted();
  }
}
