import { type ChildProcess, fork } from 'node:child_process';
import { programFile } from '#platform/process/programs';

export type Role = 'database' | 'api' | 'worker';

/** Loading code would grow V8's young generation to 32 MB, which an idle process then keeps. */
const SMALL_HEAP = '--max-semi-space-size=2';
/** glibc then gives back what compiling PGlite took. Jobs must not inherit this, since it slows their buffers. */
const LEAN_MALLOC = { MALLOC_MMAP_THRESHOLD_: '131072', MALLOC_ARENA_MAX: '2' };

/** What parent and children tell each other. `now` asks a worker to hand back its tasks instead of finishing them. */
export type Message = { type: 'ready' | 'broker' | 'reload' } | { type: 'stop'; now?: boolean };

/** One process, from its start to its end. It ends by itself if this one dies, since its channel then closes. */
export class Child {
  isReady = false;
  wasStopped = false;
  /** Gives the exit code, or the name of the signal. */
  readonly ended: Promise<number | string>;
  private readonly process: ChildProcess;

  constructor(
    readonly role: Role,
    onMessage: (message: Message) => void = () => {},
    settings: Record<string, string> = {},
  ) {
    this.process = fork(programFile(role), {
      execArgv: [SMALL_HEAP],
      env: { ...(role === 'database' && LEAN_MALLOC), ...process.env, ...settings },
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    this.process.on('message', (message: Message) => {
      if (message.type === 'ready') this.isReady = true;
      onMessage(message);
    });
    this.ended = new Promise((resolve) => {
      this.process.on('exit', (code, signal) => resolve(code ?? String(signal)));
      this.process.on('error', (error) => resolve(error.message));
    });
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  /** A message to a process that has just died is dropped. */
  send(message: Message): void {
    this.process.send(message, () => {});
  }

  /** Asks by message, since Windows has no signal that a process can catch. Kills it after `deadlineMs`. */
  async stop(deadlineMs: number, now = false): Promise<void> {
    this.wasStopped = true;
    this.send({ type: 'stop', now });
    const timer = setTimeout(() => this.process.kill('SIGKILL'), this.isReady ? deadlineMs : 0);
    await this.ended;
    clearTimeout(timer);
  }
}
