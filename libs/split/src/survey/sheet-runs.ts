import { setImmediate } from 'node:timers/promises';
import type { Span } from '#table';
import { type RowScanner, rowScannerFor, type SheetEntry, type SheetStream, type Workbook } from '#workbook';

/** A workbook up to this size is inflated once and kept. Of a larger one's sheets only the ends are, with the frame. */
const KEPT_WHOLE_BYTES = 48 << 20;
const KEPT_AT_EACH_END = 6;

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

  constructor(
    private readonly workbook: Workbook,
    private readonly sheet: SheetEntry,
    private readonly signal: AbortSignal,
  ) {
    this.stream = workbook.streamOf(sheet.path);
  }

  get lastRow(): number {
    return this.runs.at(-1)?.bottom ?? 0;
  }

  async firstPass(visit: RunVisitor): Promise<void> {
    const { runs, stream } = this;
    const isLarge = this.workbook.package.entries.reduce((sum, { size }) => sum + size, 0) > KEPT_WHOLE_BYTES;
    const scanner = rowScannerFor(this.sheet.path);
    for await (const bytes of stream) {
      const top = scanner.row + 1;
      await this.scan(scanner, bytes, visit);
      runs.push({ top, bottom: scanner.row, length: bytes.length, bytes });
      const passed = runs.length - 1 - KEPT_AT_EACH_END;
      if (isLarge && passed >= KEPT_AT_EACH_END) runs[passed].bytes = undefined;
    }
  }

  /** Visits the runs that hold any of these rows. */
  async passOver(spans: readonly Span[], visit: RunVisitor): Promise<void> {
    const wanted = this.runs.map((run) => spans.some(({ top, bottom }) => top <= run.bottom && run.top <= bottom));
    const isKept = this.runs.every((run, index) => run.bytes ?? !wanted[index]);
    const source = isKept ? this.runs.map((run) => run.bytes) : this.workbook.streamOf(this.sheet.path);
    const scanner = rowScannerFor(this.sheet.path);
    const last = wanted.lastIndexOf(true);
    let index = 0;
    for await (const bytes of source) {
      if (index > last) break;
      if (bytes && bytes.length !== this.runs[index].length) throw new Error('A pass cut the sheet into other runs');
      scanner.row = this.runs[index].top - 1;
      if (wanted[index++] && bytes) await this.scan(scanner, bytes, visit);
    }
  }

  private async scan(scanner: RowScanner, bytes: Buffer, visit: RunVisitor): Promise<void> {
    scanner.load(bytes);
    await visit(scanner);
    await setImmediate();
    this.signal.throwIfAborted();
  }
}
