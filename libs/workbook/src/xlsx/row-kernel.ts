import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { CELLS, COLUMN, RUN, RUN_PADDING } from './row-layout.js';

/** Node has it, but TypeScript describes it only for browsers. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Functions };
};

const PAGE_BYTES = 1 << 16;
/** By how much a row's number and a string's index can grow in one cell. */
const GROWTH_PER_CELL = 16;
const KERNEL_MODULE = new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve('#row-kernel')));

/** See `libs/workbook/kernel`. */
interface Functions {
  scanRow: (start: number, end: number) => number;
  plainNumber: (start: number, end: number) => number;
  renumberRow: (start: number, end: number, newRow: number, target: number) => number;
}

/** The compiled loops, with a memory of their own for runs of up to `capacity` bytes. Unwritten pages cost nothing. */
export class RowKernel {
  readonly functions: Functions;
  /** What is known of the row, at a quarter of its address. */
  readonly facts: Int32Array;
  /** Where a renumbered row is written. */
  readonly copyAddress: number;
  readonly buffer: ArrayBuffer;
  private readonly bytes: Buffer;

  constructor(readonly capacity: number) {
    this.copyAddress = RUN + capacity + RUN_PADDING;
    const size = this.copyAddress + capacity + Math.min(capacity, CELLS) * GROWTH_PER_CELL + RUN_PADDING;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(size / PAGE_BYTES) });
    this.functions = new WebAssembly.Instance(KERNEL_MODULE, { env: { memory } }).exports;
    this.buffer = memory.buffer;
    this.bytes = Buffer.from(this.buffer);
    this.facts = new Int32Array(this.buffer, 0, COLUMN / 4);
  }

  load(run: Buffer): void {
    this.bytes.set(run, RUN);
    this.bytes.fill('<', RUN + run.length, RUN + run.length + RUN_PADDING);
  }

  perCell(address: number): Int32Array {
    return new Int32Array(this.buffer, address, CELLS);
  }
}
