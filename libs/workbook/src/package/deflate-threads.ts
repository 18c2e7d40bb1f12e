/** Deflates on other threads while they keep up, and else on this one. So nothing queues, and no core idles. */
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { END, OUTPUT } from './deflate-layout.js';
import { type DeflatedPiece, deflatePiece } from './deflate-piece.js';

export interface DeflateRequest {
  start: number;
  length: number;
}

export interface DeflateAnswer {
  crc: number;
  length: number;
}

const SLOT_BYTES = END - OUTPUT;
/** Parts of one size fill their buffers at about one time, so pieces come in bursts. */
const SLOTS = 40;
/** A smaller piece is deflated in the time that it takes to hand it over. */
const LEAST_HANDED_OVER = 8 << 10;
/** A thread takes as long to start as so many bytes to deflate. */
const BYTES_WORTH_A_THREAD = 4 << 20;
/** Two deflate more quickly than rows can be dealt. */
const MOST_THREADS = 2;

class DeflateThread {
  /** Settles when it takes pieces, or has failed to start. */
  readonly started: Promise<void>;
  /** Where the slots begin that hold no piece. None before it has started, or once it has failed. */
  private free: number[] = [];
  private readonly shared = new Uint8Array(new SharedArrayBuffer(SLOTS * SLOT_BYTES));
  private readonly waiting: { take: (answer: DeflateAnswer) => void; fail: (error: Error) => void }[] = [];
  private readonly worker = new Worker(createRequire(import.meta.url).resolve('#deflate-thread'), {
    workerData: this.shared.buffer,
    execArgv: [],
  });

  constructor() {
    this.worker.on('error', (error) => {
      this.free = [];
      for (const { fail } of this.waiting.splice(0)) fail(error);
    });
    this.started = once(this.worker, 'message').then(
      () => this.open(),
      () => undefined,
    );
  }

  get room(): number {
    return this.free.length;
  }

  deflate(bytes: Uint8Array): Promise<DeflatedPiece> {
    const start = this.free.pop() as number;
    this.shared.set(bytes, start);
    this.worker.postMessage({ start, length: bytes.length } satisfies DeflateRequest);
    this.worker.ref();
    return new Promise((resolve, fail) => {
      const take = ({ crc, length }: DeflateAnswer): void => {
        resolve({ crc, bytes: Buffer.from(this.shared.subarray(start, start + length)) });
        this.free.push(start);
      };
      this.waiting.push({ take, fail });
    });
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private open(): void {
    this.free = Array.from({ length: SLOTS }, (_, slot) => slot * SLOT_BYTES);
    this.worker.on('message', (answer: DeflateAnswer) => {
      this.waiting.shift()?.take(answer);
      if (this.waiting.length === 0) this.worker.unref();
    });
    this.worker.unref();
  }
}

let threads: DeflateThread[] | undefined;
let bytesSoFar = 0;

/** Sets how many threads help, while nothing is being deflated. By default it is one for each other core. */
export async function useDeflateThreads(count: number): Promise<void> {
  const stopping = (threads ?? []).map((thread) => thread.stop());
  threads = Array.from({ length: count }, () => new DeflateThread());
  await Promise.all([...stopping, ...threads.map(({ started }) => started)]);
}

/** The bytes may be overwritten as soon as this returns. */
export function deflateAnywhere(bytes: Uint8Array): Promise<DeflatedPiece> {
  if (!threads && (bytesSoFar += bytes.length) > BYTES_WORTH_A_THREAD) {
    void useDeflateThreads(Math.min(availableParallelism() - 1, MOST_THREADS));
  }
  const idlest = threads?.toSorted((one, other) => other.room - one.room).at(0);
  if (idlest?.room && bytes.length >= LEAST_HANDED_OVER) return idlest.deflate(bytes);
  const piece = deflatePiece(bytes);
  return Promise.resolve({ crc: piece.crc, bytes: Buffer.from(piece.bytes) });
}
