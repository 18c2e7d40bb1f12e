import { type ChildProcess, fork } from 'node:child_process';
import { text } from '#contract';
import { MEGABYTE, type Settings } from '#platform';
import { putJobBehind } from '#platform/process/priority';
import { programFile } from '#platform/process/programs';
import { type Assignment, type JobMessage, type News, OUT_OF_MEMORY, type Verdict } from '../job-process/protocol.js';

export type RunResult = Verdict | { type: 'died' };

/** The worker's handle on one child process. */
export class JobProcess {
  /** Settles when the child has loaded its code, or has died trying. */
  readonly ready: Promise<void>;
  readonly gone: Promise<RunResult>;
  private readonly child: ChildProcess;
  private onNews?: (news: News) => void;
  private onVerdict?: (verdict: Verdict) => void;
  private spent = false;
  private isBusy = false;

  constructor(private readonly memoryBytes: Settings['limits']['jobMemoryBytes']) {
    const megabytes = memoryBytes / MEGABYTE;
    this.child = fork(programFile('job'), {
      execArgv: [
        // V8's own limit is only a backstop: the watchdog strikes first, and says why.
        `--max-old-space-size=${megabytes * 2}`,
        // With a small heap, V8 would collect all of it for every few megabytes of buffers that stream through.
        '--initial-old-space-size=96',
      ],
      stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
    });
    if (this.child.pid) putJobBehind(this.child.pid);
    let lastWords = '';
    this.child.stdout?.on(
      'data',
      (chunk: Buffer) => (lastWords = (lastWords + chunk.toString()).slice(-OUT_OF_MEMORY.length)),
    );
    this.gone = new Promise((resolve) => {
      const end = (): void => {
        this.spent = true;
        const message = text('out_of_memory', { megabytes });
        resolve(
          lastWords === OUT_OF_MEMORY ? { type: 'failed', errorCode: 'limit_exceeded', message } : { type: 'died' },
        );
      };
      this.child.once('close', end).on('error', end);
    });
    this.ready = new Promise((resolve) => {
      this.child.on('message', (message: JobMessage) => (message.type === 'ready' ? resolve() : this.hear(message)));
      void this.gone.then(() => resolve());
    });
  }

  /** Whether it can be trusted with another job. */
  get reusable(): boolean {
    return !this.spent;
  }

  async run(assignment: Assignment, onNews: (news: News) => void): Promise<RunResult> {
    await this.ready;
    try {
      return await new Promise<RunResult>((resolve) => {
        this.isBusy = true;
        this.onNews = onNews;
        this.onVerdict = resolve;
        void this.gone.then(resolve);
        this.child.send(assignment, () => undefined);
      });
    } finally {
      this.onNews = this.onVerdict = undefined;
    }
  }

  kill(): void {
    this.spent = true;
    this.child.kill('SIGKILL');
  }

  private hear(message: Exclude<JobMessage, { type: 'ready' }>): void {
    switch (message.type) {
      case 'idle':
        this.isBusy = false;
        // Memory that one job left behind must not count against the next.
        if (message.residentBytes > this.memoryBytes / 3) this.spent = true;
        return;
      case 'progress':
      case 'warning':
      case 'committed':
        return this.onNews?.(message);
      default:
        // A job that refuses its file has cleaned up. One that crashed may have left anything behind, or still run.
        if (this.isBusy || (message.type === 'failed' && message.cause)) this.spent = true;
        this.onVerdict?.(message);
    }
  }
}
