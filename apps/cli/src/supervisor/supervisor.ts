import { EventEmitter } from 'node:events';
import { EXIT } from '../exit.js';
import { Child, type Message, type Role } from './child.js';

const RESTART_DELAY_MS = { first: 100, longest: 5000 };
const FAILED_FIRST_STARTS = 3;
/** What a process gets for closing, beyond any time for finishing its work. */
const CLOSING_MS = 4000;

interface Events {
  started: [Child];
  /** Every role is ready, for the first time. */
  ready: [];
  /** Restarting would not help. */
  failed: [exitCode: number];
}

/** Keeps one process running for each role, and passes the broker's messages between them. */
export class Supervisor extends EventEmitter<Events> {
  private readonly children = new Set<Child>();
  private readonly unready: Set<Role>;
  private isStopping = false;

  constructor(
    private readonly roles: Role[],
    private readonly drainMs: number,
  ) {
    super();
    this.unready = new Set(roles);
  }

  start(): void {
    for (const role of this.roles) void this.run(role);
  }

  /** Runs new code. The old worker finishes its tasks beside the new one; the old API must first give up its port. */
  reload(): void {
    for (const child of [...this.children].filter(({ role, wasStopped }) => role !== 'database' && !wasStopped)) {
      const stopped = child.stop(child.role === 'worker' ? this.drainMs + CLOSING_MS : CLOSING_MS);
      void (child.role === 'worker' ? this.run('worker') : stopped.then(() => this.run('api')));
    }
  }

  /** With `now`, running tasks are handed back to run at the next start. The database goes last. */
  async stop(now: boolean): Promise<void> {
    this.isStopping = true;
    const users = [...this.children].filter(({ role }) => role !== 'database');
    await Promise.all(users.map((child) => child.stop(CLOSING_MS + (now ? 0 : this.drainMs), now)));
    await Promise.all([...this.children].map((child) => child.stop(CLOSING_MS)));
  }

  private async run(role: Role, failedStarts = 0): Promise<void> {
    if (this.isStopping) return;
    const child: Child = new Child(role, (message) => this.hear(child, message));
    this.children.add(child);
    this.emit('started', child);
    const ending = await child.ended;
    this.children.delete(child);
    if (child.wasStopped || this.isStopping) return;

    const failures = child.isReady ? 0 : failedStarts + 1;
    if (ending === EXIT.misconfigured) {
      this.emit('failed', ending);
    } else if (this.unready.has(role) && failures === FAILED_FIRST_STARTS) {
      console.error(`The ${role} process cannot start: see the error above.`);
      this.emit('failed', EXIT.failed);
    } else {
      console.error(`The ${role} process ended (${ending}), and is being started again.`);
      const delay = Math.min(RESTART_DELAY_MS.first * 2 ** failures, RESTART_DELAY_MS.longest);
      setTimeout(() => void this.run(role, failures), delay);
    }
  }

  private hear(sender: Child, message: Message): void {
    if (message.type === 'ready' && this.unready.delete(sender.role) && this.unready.size === 0) this.emit('ready');
    if (message.type !== 'broker') return;
    for (const child of this.children) {
      if (child !== sender && child.role !== 'database' && child.isReady) child.send(message);
    }
  }
}
