import { parentPort, workerData } from 'node:worker_threads';
import { deflatePiece } from './deflate-piece.js';
import type { DeflateAnswer, DeflateRequest } from './deflate-threads.js';

// A thread that deflates pieces where they lie, in memory that it shares with the main thread.

const shared = new Uint8Array(workerData as SharedArrayBuffer);
const answer = (message: DeflateAnswer | 'ready'): void => parentPort?.postMessage(message);

parentPort?.on('message', ({ start, length }: DeflateRequest) => {
  const { crc, bytes } = deflatePiece(shared.subarray(start, start + length));
  shared.set(bytes, start);
  answer({ crc, length: bytes.length });
});
answer('ready');
