import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import {
  beatMs,
  Broker,
  isOutage,
  log,
  repeat,
  RunRepository,
  SETTINGS,
  type Settings,
  WorkerRegistry,
} from '#platform';
import { TaskRunner } from './runs/task-runner.js';
import { WorkFolders } from './runs/work-folders.js';

/** Keeps this worker's lanes busy. An announcement only says to look: the table decides whose turn it is. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap {
  private readonly name = `${hostname()}-${process.pid}-${randomBytes(2).toString('hex')}`;
  private readonly lanes: LimitFunction;
  private readonly busy = new Set<Promise<void>>();
  private waitingLook?: Promise<void>;
  private stopBeating?: () => void;
  private draining = false;

  constructor(
    private readonly runs: RunRepository,
    private readonly runner: TaskRunner,
    private readonly registry: WorkerRegistry,
    private readonly workFolders: WorkFolders,
    private readonly broker: Broker,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.lanes = pLimit(settings.concurrency);
  }

  onApplicationBootstrap(): void {
    this.broker.consume({ look: () => this.look(), isFull: () => this.isFull });
    this.stopBeating = repeat('Checking in', beatMs(this.settings), async () => {
      void this.look(); // for announcements that were lost
      await this.registry.checkIn(this.name);
      await this.workFolders.removeAbandoned();
    });
  }

  /** Lets running jobs finish until the deadline, then hands their tasks back. */
  async drain(deadlineMs: number): Promise<void> {
    this.draining = true;
    this.broker.stopConsuming();
    this.stopBeating?.();
    await Promise.race([Promise.all(this.busy), sleep(deadlineMs)]);
    this.runner.handBackAll();
    await Promise.all(this.busy);
    await this.registry.checkOut(this.name).catch(() => undefined); // else the sweep forgets it
  }

  private get isFull(): boolean {
    return this.runner.runCount >= this.settings.concurrency;
  }

  /** Settles when it has a lane. A look that is already waiting for one will see whatever a second would. */
  private look(): Promise<void> {
    return (this.waitingLook ??= new Promise((hasLane) => {
      const lane = this.lanes(() => {
        this.waitingLook = undefined;
        hasLane();
        return this.runUntilNoneIsLeft();
      });
      this.busy.add(lane);
      void lane.then(() => this.busy.delete(lane));
    }));
  }

  private async runUntilNoneIsLeft(): Promise<void> {
    try {
      while (!this.draining) {
        const task = await this.runs.claim(this.name);
        if (!task) return;
        if (this.lanes.activeCount < this.lanes.concurrency) void this.look(); // there may be more
        await this.runner.run(task);
      }
    } catch (err) {
      // A task that this leaves running is queued again when its lease runs out.
      if (!isOutage(err)) log.error({ err }, 'A run could not be recorded');
    }
  }
}
