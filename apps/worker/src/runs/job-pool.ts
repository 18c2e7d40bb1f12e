import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { SETTINGS, type Settings } from '#platform';
import { JobProcess } from './job-process.js';

const SPARE_KEPT_MS = 5 * 60_000;

/**
 * Keeps a job process warm, so that a task pays for neither loading code nor compiling it. Tasks that overlap get more
 * of them, which go again when no task has ended for a while.
 */
@Injectable()
export class JobPool implements OnModuleInit, OnModuleDestroy {
  private readonly idle: JobProcess[];
  private closed = false;
  private readonly retirement = setTimeout(() => this.retireSpares(), SPARE_KEPT_MS).unref();

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {
    // It loads its code while the worker waits for the database.
    this.idle = [this.spawn()];
  }

  async onModuleInit(): Promise<void> {
    await this.idle[0].ready;
  }

  async onModuleDestroy(): Promise<void> {
    this.closed = true;
    for (const child of this.idle) child.kill();
    await Promise.all(this.idle.map(({ gone }) => gone));
  }

  /** Lends the one that ran last, which is the hottest. */
  async lend<Result>(use: (child: JobProcess) => Promise<Result>): Promise<Result> {
    let child = this.idle.pop();
    if (!child?.reusable) {
      child?.kill();
      child = this.spawn();
    }
    try {
      return await use(child);
    } finally {
      await this.takeBack(child);
    }
  }

  private async takeBack(child: JobProcess): Promise<void> {
    this.retirement.refresh();
    if (child.reusable && !this.closed) return void this.idle.push(child);
    child.kill();
    await child.gone;
    if (!this.closed && this.idle.length === 0) this.idle.push(this.spawn());
  }

  private retireSpares(): void {
    for (const child of this.idle.splice(0, this.idle.length - 1)) child.kill();
  }

  private spawn(): JobProcess {
    return new JobProcess(this.settings.limits.jobMemoryBytes);
  }
}
