import { parentPort, workerData } from 'node:worker_threads';
import { copyInto } from './copy-into.js';
import { type JobOrder, KERNEL_JOBS } from './kernel-jobs.js';

// A thread that does jobs in memory that it shares with the main thread, and answers with each result's length.

const shared = Buffer.from(workerData as SharedArrayBuffer);

parentPort?.on('message', ({ job, start, lengths }: JobOrder) => {
  let end = start;
  const result = KERNEL_JOBS[job](lengths.map((length) => shared.subarray(end, (end += length))));
  copyInto(shared, result, start);
  parentPort?.postMessage(result.length);
});
parentPort?.postMessage('ready');
