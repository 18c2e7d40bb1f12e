import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Chunks } from '../plan/destination.js';
import type { ToEncrypt } from './encrypt-thread.js';

const MOST_THREADS = 8;
/** Encrypting holds a file several times over, so larger ones take turns. */
const LARGE_BYTES = 8 * 2 ** 20;

/** Encrypts on every core, since turning a password into a key is slow by design. Close it when done. */
export class Encryptor {
  readonly threadCount = Math.min(availableParallelism(), MOST_THREADS);
  private readonly onFreeThread = pLimit(this.threadCount);
  private readonly alone = pLimit(1);
  private readonly threads: Worker[] = [];
  private readonly idle: Worker[] = [];
  private readonly closed = new AbortController();

  async encrypt(chunks: Chunks, password: string): Promise<Chunks> {
    const pieces: Uint8Array[] = [];
    for await (const chunk of chunks) pieces.push(Buffer.from(chunk)); // its writer may use the chunk again
    const content = Buffer.concat(pieces.splice(0));
    const run = (): Promise<Uint8Array> => this.onFreeThread(() => this.run({ content, password }));
    return [await (content.length > LARGE_BYTES ? this.alone(run) : run())];
  }

  async close(): Promise<void> {
    this.closed.abort();
    await Promise.all(this.threads.map((thread) => thread.terminate()));
  }

  private async run(task: ToEncrypt): Promise<Uint8Array> {
    const { signal } = this.closed;
    signal.throwIfAborted();
    const thread = this.idle.pop() ?? this.start();
    thread.postMessage(task);
    const [encrypted] = (await once(thread, 'message', { signal })) as [Uint8Array];
    this.idle.push(thread);
    return encrypted;
  }

  private start(): Worker {
    const thread = new Worker(createRequire(import.meta.url).resolve('#encrypt-thread'), { execArgv: [] });
    this.threads.push(thread);
    return thread;
  }
}
