import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { text } from '#contract';
import { Database } from '../database/database.js';
import { repeat } from '../process/repeat.js';
import { SETTINGS, type Settings } from '../settings.js';
import { OwnerAccess } from './owner-access.js';
import { TaskQueue } from './queue.js';
import { Retention } from './retention.js';
import { RunRepository } from './run-repository.js';
import { fromNow } from './sql.js';
import { Transitions } from './transitions.js';
import { WorkerRegistry } from './worker-registry.js';

/** How often leases are renewed and judged, and idle workers look at the table. */
export const beatMs = ({ leaseMs }: Settings): number => leaseMs / 5;

/** Mends whatever a dead process or the passing of time leaves behind. Safe to run in every process at once. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private stops: (() => void)[] = [];
  private lastSeen = 0;
  private watchingSince = 0;

  constructor(
    private readonly database: Database,
    private readonly transitions: Transitions,
    private readonly runs: RunRepository,
    private readonly workers: WorkerRegistry,
    private readonly retention: Retention,
    private readonly access: OwnerAccess,
    private readonly queue: TaskQueue,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const beat = beatMs(this.settings);
    this.stops = [
      repeat('Judging leases', beat, () => this.judgeLeases()),
      repeat('Expiring tasks', beat, () => this.expire()),
      repeat('Numbering the queue', beat, () => this.queue.renumber()),
      // For a change made from the command line, and a task that was submitted just as its owner lost the access.
      repeat('Checking owners’ access', beat, () => this.access.cancelBarred()),
      repeat('Removing orphaned files', Math.max(beat, this.settings.orphanMs / 2), () =>
        this.retention.removeOrphans(),
      ),
    ];
  }

  onModuleDestroy(): void {
    for (const stop of this.stops) stop();
  }

  /** After a laptop's sleep or a database outage no worker could renew either, so each gets one lease to catch up. */
  private async judgeLeases(): Promise<void> {
    const [{ now }] = await this.database.query<{ now: Date }>('SELECT clock_timestamp() AS now');
    if (now.getTime() - this.lastSeen > this.settings.leaseMs * 0.6) this.watchingSince = now.getTime();
    this.lastSeen = now.getTime();
    if (this.lastSeen - this.watchingSince < this.settings.leaseMs) return;
    await this.runs.loseExpired(now);
    await this.workers.sweep();
  }

  private async expire(): Promise<void> {
    const { answerMs } = this.settings;
    await this.transitions.apply({
      from: ['action_required'],
      to: 'cancelled',
      where: [`status_since < ${fromNow(-answerMs)}`],
      set: { message: text('unanswered', { hours: answerMs / 3_600_000 }) },
      note: { event: 'ended' },
    });
    await this.retention.expireDue();
  }
}
