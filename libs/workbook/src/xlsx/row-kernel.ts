import { type KernelFunctions, newKernel } from '../kernel.js';
import { copyInto } from '../threads/copy-into.js';
import { CELLS, COLUMN, RUN, RUN_PADDING } from './row-layout.js';

/** A kernel for runs of up to `capacity` bytes, with `spare` bytes behind them. */
export class RowKernel {
  readonly functions: KernelFunctions;
  /** What is known of the row, at a quarter of its address. */
  readonly facts: Int32Array;
  readonly bytes: Buffer;

  constructor(
    readonly capacity: number,
    spare = 0,
  ) {
    const { functions, buffer } = newKernel(RUN + capacity + RUN_PADDING + spare);
    this.functions = functions;
    this.bytes = Buffer.from(buffer);
    this.facts = new Int32Array(buffer, 0, COLUMN / 4);
  }

  load(run: Uint8Array, position = 0): void {
    const end = copyInto(this.bytes, run, RUN + position);
    this.bytes.fill('<', end, end + RUN_PADDING);
  }

  perCell(address: number): Int32Array {
    return new Int32Array(this.bytes.buffer, address, CELLS);
  }
}
