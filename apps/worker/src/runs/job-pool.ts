import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { SETTINGS, type Settings } from '#platform';
import { JobProcess } from './job-process.js';

/** Keeps job processes warm, so that a task pays for neither loading code nor compiling it. */
@Injectable()
export class JobPool implements OnModuleInit, OnModuleDestroy {
  private idle: JobProcess[] = [];
  private closed = false;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  async onModuleInit(): Promise<void> {
    this.idle = Array.from({ length: this.settings.concurrency }, () => this.spawn());
    await Promise.all(this.idle.map(({ ready }) => ready));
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
    if (child.reusable && !this.closed) return void this.idle.push(child);
    child.kill();
    await child.gone;
    if (!this.closed) this.idle.unshift(this.spawn());
  }

  private spawn(): JobProcess {
    return new JobProcess(this.settings.limits.jobMemoryBytes);
  }
}
