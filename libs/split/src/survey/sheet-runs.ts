import { setImmediate } from 'node:timers/promises';
import type { Span } from '#table';
import {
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
}

/** Called with a scanner that is loaded with the next run of rows, which it must scan to its end. */
type RunVisitor = (scanner: RowScanner) => void | Promise<void>;

/** The passes over one sheet. */
export class SheetRuns {
  readonly stream: SheetStream;
  private readonly runs: ScannedRun[] = [];
  private readonly store: RowStore;
  private readonly workbookBytes: number;

  constructor(
    private readonly workbook: Workbook,
    private readonly sheet: SheetEntry,
    private readonly signal: AbortSignal,
  ) {
    this.stream = workbook.streamOf(sheet.path);
    this.workbookBytes = workbook.package.entries.reduce((sum, { size }) => sum + size, 0);
    this.store = new RowStore(sheet.path, (STORE_BYTES * this.stream.bytesTotal) / this.workbookBytes);
  }

  get lastRow(): number {
    return this.runs.at(-1)?.bottom ?? 0;
  }

  async firstPass(visitRow: (scanner: RowScanner) => void, afterRun: () => void): Promise<void> {
    const { runs, stream, store } = this;
    const isLarge = this.workbookBytes > KEPT_WHOLE_BYTES;
    const scanner = rowScannerFor(this.sheet.path);
    const visit = (): void => {
      while (scanner.next()) {
        store.add(scanner);
        visitRow(scanner);
      }
      afterRun();
    };
    for await (const bytes of stream) {
      const top = scanner.row + 1;
      await this.scan(scanner, bytes, visit);
      runs.push({ top, bottom: scanner.row, length: bytes.length, bytes });
      const passed = runs.length - 1 - KEPT_AT_EACH_END;
      if (isLarge && passed >= KEPT_AT_EACH_END) runs[passed].bytes = undefined;
    }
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
    const wanted = this.runs.map((run) => spans.some(({ top, bottom }) => top <= run.bottom && run.top <= bottom));
    const isKept = this.runs.every((run, index) => run.bytes ?? !wanted[index]);
    const source = isKept ? this.runs.map((run) => run.bytes) : this.workbook.streamOf(this.sheet.path);
    const scanner = rowScannerFor(this.sheet.path);
    const last = wanted.lastIndexOf(true);
    let index = 0;
    for await (const bytes of source) {
      if (index > last || isDone?.()) break;
      if (bytes && bytes.length !== this.runs[index].length) throw new Error('A pass cut the sheet into other runs');
      scanner.row = this.runs[index].top - 1;
      if (wanted[index++] && bytes) await this.scan(scanner, bytes, visit);
    }
  }

  private async scan(scanner: RowScanner, bytes: Buffer, visit: RunVisitor): Promise<void> {
    scanner.load(bytes);
    await visit(scanner);
    await this.breathe();
  }

  private async breathe(): Promise<void> {
    await setImmediate();
    this.signal.throwIfAborted();
  }
}
