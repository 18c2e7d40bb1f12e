import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { PING_INTERVAL_MS } from '#contract';
import { Broker, log, TaskRepository, type TaskRow } from '#platform';
import { TaskSight } from './task-sight.js';
import type { TaskStream } from './task-stream.js';

const DEAF_POLL_MS = 1000;

/** Feeds this process's streams from the tasks table: one query at a time, however many streams there are. */
@Injectable()
export class TaskWatcher implements OnModuleInit, OnModuleDestroy {
  private readonly streams = new Map<string, Set<TaskStream>>();
  private readonly stale = new Set<string>();
  private timers: NodeJS.Timeout[] = [];
  private reading = false;
  private mayHaveMissed = false;
  private closing = false;

  constructor(
    private readonly tasks: TaskRepository,
    private readonly sight: TaskSight,
    private readonly broker: Broker,
  ) {}

  onModuleInit(): void {
    this.broker.subscribe('task', (id) => this.streams.has(id) && this.refresh([id]));
    this.timers = [setInterval(() => this.ping(), PING_INTERVAL_MS), setInterval(() => this.catchUp(), DEAF_POLL_MS)];
  }

  onModuleDestroy(): void {
    for (const timer of this.timers) clearInterval(timer);
  }

  /** Sends the task as it was read, then every change. Gives a function to call when the client has gone. */
  watch(task: TaskRow, stream: TaskStream): () => void {
    const watchers = this.streams.get(task.id) ?? new Set();
    this.streams.set(task.id, watchers.add(stream));
    stream.offer(task);
    if (this.closing) stream.close();
    // It may have changed between that read and this subscription.
    if (!task.finished_at) this.refresh([task.id]);
    return () => {
      watchers.delete(stream);
      if (watchers.size === 0) this.streams.delete(task.id);
    };
  }

  /** Browsers then reconnect, to another process if there is one. */
  closeAll(): void {
    this.closing = true;
    for (const stream of this.allStreams()) stream.close();
  }

  private allStreams(): TaskStream[] {
    return [...this.streams.values()].flatMap((watchers) => [...watchers]);
  }

  private ping(): void {
    for (const stream of this.allStreams()) stream.ping();
    this.refresh(this.streams.keys());
  }

  /** While the broker or the database is away, and once more when they are back, changes are found by asking. */
  private catchUp(): void {
    const deaf = !this.broker.connected;
    const due = deaf || this.mayHaveMissed;
    this.mayHaveMissed = deaf;
    if (due) this.refresh(this.streams.keys());
  }

  private refresh(ids: Iterable<string>): void {
    for (const id of ids) this.stale.add(id);
    if (!this.reading) void this.readStale();
  }

  private async readStale(): Promise<void> {
    this.reading = true;
    try {
      while (this.stale.size > 0) {
        const versions = new Map([...this.stale].map((id) => [id, this.oldestVersionOf(id)]));
        this.stale.clear();
        const tasks = await this.tasks.findNewer(versions);
        const forOwners = await this.sight.ofOwners(tasks);
        for (const [index, task] of tasks.entries()) {
          for (const stream of this.streams.get(task.id) ?? []) stream.offer(stream.isAdmins ? task : forOwners[index]);
        }
      }
    } catch (err) {
      log.debug({ err }, 'Could not read the watched tasks');
      this.mayHaveMissed = true;
    }
    this.reading = false;
  }

  private oldestVersionOf(id: string): number {
    const versions = [...(this.streams.get(id) ?? [])].map(({ version }) => version);
    return versions.reduce((oldest, version) => Math.min(oldest, version), versions.at(0) ?? 0);
  }
}
