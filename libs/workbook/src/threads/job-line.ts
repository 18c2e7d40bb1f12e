import { KERNEL_JOBS, type KernelJob } from './kernel-jobs.js';
import { handOver, type JobResult } from './kernel-threads.js';

/** Every second run is the one row that two chunks of a sheet share. */
const MOST_WAITING = 6;

interface Waiting {
  job: KernelJob;
  inputs: readonly Uint8Array[];
  handedOver: Promise<JobResult> | undefined;
  use: (result: Uint8Array) => void;
}

/** Jobs that are done on any threads, and whose results are used in the order in which they were added. */
export class JobLine {
  private readonly waiting: Waiting[] = [];

  /** Ends once every job that `fill` added has been used. */
  static async run(fill: (line: JobLine) => Promise<void>): Promise<void> {
    const line = new JobLine();
    try {
      await fill(line);
      while (line.waiting.length > 0) await line.finishFirst();
    } finally {
      await Promise.allSettled(line.waiting.map(async ({ handedOver }) => (await handedOver)?.release()));
    }
  }

  /** The inputs must stay as they are until `use` is called, and the result lasts only during that call. */
  async add(job: KernelJob, inputs: readonly Uint8Array[], use: Waiting['use']): Promise<void> {
    const handedOver = handOver(job, inputs);
    // A failure is thrown in its turn.
    handedOver?.catch(() => undefined);
    this.waiting.push({ job, inputs, handedOver, use });
    if (this.waiting.length > MOST_WAITING) await this.finishFirst();
  }

  private async finishFirst(): Promise<void> {
    const [{ job, inputs, handedOver, use }] = this.waiting.splice(0, 1);
    if (!handedOver) return use(KERNEL_JOBS[job](inputs));
    const { bytes, release } = await handedOver;
    try {
      use(bytes);
    } finally {
      release();
    }
  }
}
