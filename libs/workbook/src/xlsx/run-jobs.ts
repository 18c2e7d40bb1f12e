/** What the kernel does with a whole run of rows. A result lasts until the next call. */
import { copyInto } from '../threads/copy-into.js';
import { RUN, RUN_PADDING } from './row-layout.js';
import { RowKernel } from './row-kernel.js';

/** An index or a dealt run is at most twice as long as the XML, since row numbers and string indexes may grow. */
export const MOST_GROWTH = 2;
/** For the ways of a run in which every row has its own. */
const SCRATCH_GROWTH = 3;
const USUAL_BYTES = 2 << 20;

const newRunKernel = (bytes: number): RowKernel =>
  new RowKernel(bytes, (MOST_GROWTH + SCRATCH_GROWTH) * bytes + 4 * RUN_PADDING);
let usual: RowKernel | undefined;

/** A rare giant gets memory of its own, which is not kept. */
const kernelFor = (bytes: number): RowKernel =>
  bytes > USUAL_BYTES ? newRunKernel(bytes) : (usual ??= newRunKernel(USUAL_BYTES));
const aligned = (address: number): number => 8 * Math.ceil(address / 8);

export function indexRun([run]: readonly Uint8Array[]): Uint8Array {
  const kernel = kernelFor(run.length);
  kernel.load(run);
  const target = aligned(RUN + run.length + RUN_PADDING);
  const length = kernel.functions.indexRun(run.length, target, aligned(target + MOST_GROWTH * run.length));
  return kernel.bytes.subarray(target, target + length);
}

/** Takes the three pieces of a `DealList`. */
export function dealRun([run, texts, list]: readonly Uint8Array[]): Uint8Array {
  const end = run.length + texts.length;
  const kernel = kernelFor(end + list.length);
  kernel.load(run);
  kernel.load(texts, run.length);
  const listStart = aligned(RUN + end + RUN_PADDING);
  const target = copyInto(kernel.bytes, list, listStart);
  return kernel.bytes.subarray(target, target + kernel.functions.dealRun(end, listStart, target));
}
