import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY } from './protocol.js';

// A thread of the job process, so that it keeps watch while a job blocks the main one.

const WATCH_MS = 50;
const { memoryBytes, workerPid } = workerData as { memoryBytes: number; workerPid: number };

function isOrphaned(): boolean {
  try {
    process.kill(workerPid, 0); // Windows does not give an orphan a new parent
    return process.ppid !== workerPid;
  } catch {
    return true;
  }
}

setInterval(() => {
  // Resident memory, because a limit on the heap does not count Buffers.
  const tooLarge = process.memoryUsage.rss() > memoryBytes;
  if (!tooLarge && !isOrphaned()) return;
  try {
    if (tooLarge) writeSync(1, OUT_OF_MEMORY);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, WATCH_MS);
