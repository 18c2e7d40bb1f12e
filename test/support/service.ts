import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { removeFolder } from './project.js';
import { succeeds, until } from './wait.js';

/**
 * Keeps other tests, in any process, from drawing a port whose server has not started yet or is restarting.
 * It holds the UDP port of that number until this process ends.
 */
async function reservePort(port: number): Promise<boolean> {
  const holder = createSocket('udp4').unref();
  const isReserved = await succeeds(once(holder.bind(port, '127.0.0.1'), 'listening'));
  if (!isReserved) holder.close();
  return isReserved;
}

/** A loopback port from below the range that the system hands out, so that it stays free while its server restarts. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    if (!(await reservePort(port))) continue;
    const probe = createServer().listen(port, '127.0.0.1');
    if (!(await succeeds(once(probe, 'listening')))) continue;
    await once(probe.close(), 'close');
    return port;
  }
}

export async function acceptsConnections(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  const accepted = await succeeds(once(socket, 'connect'));
  socket.destroy();
  return accepted;
}

interface Recipe {
  url: string;
  /** Removed with the service. */
  folder: string;
  command: [string, ...string[]];
  options?: SpawnOptions;
  isUp: () => Promise<boolean>;
  /** The signals that end it with and without cleaning up, together with any processes of its own. */
  signals: { stop: NodeJS.Signals; kill: NodeJS.Signals };
}

/** A private server. After `stop` or `kill`, `start` brings it back on the same port with the same data. */
export class Service {
  readonly url: string;
  private child?: ChildProcess;
  private output = '';

  constructor(private readonly recipe: Recipe) {
    this.url = recipe.url;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  log(): string {
    return this.output;
  }

  async start(): Promise<this> {
    if (this.child) return this;
    const { command, options, signals, isUp, folder } = this.recipe;
    const [program, ...args] = command;
    const child = spawn(program, args, { cwd: folder, ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (this.output += String(text)));
    const takeAlong = (): boolean => child.kill(signals.kill);
    process.setMaxListeners(0).once('exit', takeAlong);
    child.once('exit', () => {
      this.child = undefined;
      process.off('exit', takeAlong);
    });
    await until(`${program} is up`, () => {
      if (!this.child) throw new Error(`${program} ended at its start:\n${this.output}`);
      return isUp();
    });
    return this;
  }

  stop(): Promise<void> {
    return this.end(this.recipe.signals.stop);
  }

  /** A crash. */
  kill(): Promise<void> {
    return this.end(this.recipe.signals.kill);
  }

  /** Ends it for good, and deletes its data. */
  async remove(): Promise<void> {
    await this.kill();
    removeFolder(this.recipe.folder);
  }

  private async end(signal: NodeJS.Signals): Promise<void> {
    if (!this.child) return;
    const ended = once(this.child, 'exit');
    this.child.kill(signal);
    await ended;
  }
}
