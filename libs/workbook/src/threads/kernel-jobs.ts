import { deflatePiece } from '../package/deflate-piece.js';
import { dealRun, indexRun } from '../xlsx/run-jobs.js';

/** Bytes in, bytes out. A result depends on nothing else, so it is the same on any thread. */
export const KERNEL_JOBS = { index: indexRun, deal: dealRun, deflate: deflatePiece };

export type KernelJob = keyof typeof KERNEL_JOBS;

/** The inputs lie one after the other in shared memory, and the result takes their place. */
export interface JobOrder {
  job: KernelJob;
  start: number;
  lengths: number[];
}
