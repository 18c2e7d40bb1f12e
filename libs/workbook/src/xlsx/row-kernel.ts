import { type KernelFunctions, newKernel } from '../kernel.js';
import { CELLS, COLUMN, RUN, RUN_PADDING } from './row-layout.js';

/** By how much a row's number and a string's index can grow in one cell. */
const GROWTH_PER_CELL = 16;

/** A kernel for runs of up to `capacity` bytes. */
export class RowKernel {
  readonly functions: KernelFunctions;
  /** What is known of the row, at a quarter of its address. */
  readonly facts: Int32Array;
  /** Where a renumbered row is written. */
  readonly copyAddress: number;
  readonly buffer: ArrayBuffer;
  private readonly bytes: Buffer;

  constructor(readonly capacity: number) {
    this.copyAddress = RUN + capacity + RUN_PADDING;
    const size = this.copyAddress + capacity + Math.min(capacity, CELLS) * GROWTH_PER_CELL + RUN_PADDING;
    ({ functions: this.functions, buffer: this.buffer } = newKernel(size));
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
