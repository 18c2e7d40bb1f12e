/** Other threads take jobs while they keep up, and else the caller does them. So little queues, and no core idles. */
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { END, OUTPUT } from '../package/deflate-layout.js';
import { MOST_GROWTH } from '../xlsx/run-jobs.js';
import { copyInto } from './copy-into.js';
import type { JobOrder, KernelJob } from './kernel-jobs.js';

export interface JobResult {
  bytes: Uint8Array;
  /** After this the bytes are overwritten. */
  release: () => void;
}

/** Parts of one size fill their buffers at about one time, so pieces to deflate come in bursts. */
const PIECES = { slots: 40, bytes: END - OUTPUT };
const RUNS = { slots: 4, bytes: 4 << 20 };
/** The caller soon waits for a run, so a thread that has more than this to do takes none. */
const MOST_BYTES_BEFORE_A_RUN = 3 << 20;
/** A smaller job is done in the time that it takes to hand it over. */
const LEAST_HANDED_OVER = 8 << 10;
/** A thread takes as long to start as so many bytes to work through. */
const BYTES_WORTH_A_THREAD = 4 << 20;
/** Three keep up with the thread that decides where each row goes. */
const MOST_THREADS = 3;

const slotsOf = ({ slots, bytes }: typeof RUNS, from: number): number[] =>
  Array.from({ length: slots }, (_, slot) => from + slot * bytes);

class KernelThread {
  /** Settles when it takes jobs, or has failed to start. */
  readonly started: Promise<void>;
  bytesToDo = 0;
  private isOpen = false;
  /** Where the free slots begin. */
  private readonly forRuns = slotsOf(RUNS, 0);
  private readonly forPieces = slotsOf(PIECES, RUNS.slots * RUNS.bytes);
  private readonly shared = Buffer.from(new SharedArrayBuffer(RUNS.slots * RUNS.bytes + PIECES.slots * PIECES.bytes));
  private readonly waiting: { take: (length: number) => void; fail: (error: Error) => void }[] = [];
  private readonly worker = new Worker(createRequire(import.meta.url).resolve('#kernel-thread'), {
    workerData: this.shared.buffer,
    execArgv: [],
  });

  constructor() {
    this.worker.on('error', (error) => {
      this.isOpen = false;
      for (const { fail } of this.waiting.splice(0)) fail(error);
    });
    this.started = once(this.worker, 'message').then(
      () => this.open(),
      () => undefined,
    );
  }

  hasRoom(job: KernelJob, bytes: number): boolean {
    if (!this.isOpen) return false;
    if (job === 'deflate') return this.forPieces.length > 0;
    return this.forRuns.length > 0 && MOST_GROWTH * bytes <= RUNS.bytes && this.bytesToDo < MOST_BYTES_BEFORE_A_RUN;
  }

  take(job: KernelJob, inputs: readonly Uint8Array[]): Promise<JobResult> {
    const free = job === 'deflate' ? this.forPieces : this.forRuns;
    const start = free.pop() as number;
    const bytes = inputs.reduce((end, input) => copyInto(this.shared, input, end), start) - start;
    this.bytesToDo += bytes;
    this.worker.postMessage({ job, start, lengths: inputs.map(({ length }) => length) } satisfies JobOrder);
    this.worker.ref();
    return new Promise((resolve, fail) => {
      const take = (length: number): void => {
        this.bytesToDo -= bytes;
        resolve({ bytes: this.shared.subarray(start, start + length), release: () => void free.push(start) });
      };
      this.waiting.push({ take, fail });
    });
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private open(): void {
    this.isOpen = true;
    this.worker.on('message', (length: number) => {
      this.waiting.shift()?.take(length);
      if (this.waiting.length === 0) this.worker.unref();
    });
    this.worker.unref();
  }
}

let threads: KernelThread[] | undefined;
let bytesSoFar = 0;

/** Sets how many threads help, while none has a job. By default it is one for each other core. */
export async function useKernelThreads(count: number): Promise<void> {
  const stopping = (threads ?? []).map((thread) => thread.stop());
  threads = Array.from({ length: count }, () => new KernelThread());
  await Promise.all([...stopping, ...threads.map(({ started }) => started)]);
}

/** Undefined if the caller must do it. Otherwise the inputs may be overwritten as soon as this returns. */
export function handOver(job: KernelJob, inputs: readonly Uint8Array[]): Promise<JobResult> | undefined {
  const bytes = inputs.reduce((sum, { length }) => sum + length, 0);
  if (!threads && (bytesSoFar += bytes) > BYTES_WORTH_A_THREAD) {
    void useKernelThreads(Math.min(availableParallelism() - 1, MOST_THREADS));
  }
  const able = bytes < LEAST_HANDED_OVER ? [] : (threads ?? []).filter((thread) => thread.hasRoom(job, bytes));
  return able
    .sort((one, other) => one.bytesToDo - other.bytesToDo)
    .at(0)
    ?.take(job, inputs);
}
