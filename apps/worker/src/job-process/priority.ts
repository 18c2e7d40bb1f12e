import { readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

const NICER_BY = 5;
const NICEST = 19;

/** Puts a process, or on Linux a thread, a step behind the caller in the competition for a core. */
export function giveWay(id: number): void {
  try {
    setPriority(id, Math.min(getPriority() + NICER_BY, NICEST));
  } catch {
    // A sandbox may forbid it, and then they compete on equal terms.
  }
}

/** A job is as quick as its main thread, and the threads that it wakes to deflate would else take its core. */
export function favourMainThread(): void {
  if (process.platform !== 'linux') return;
  for (const id of readdirSync('/proc/self/task').map(Number)) if (id !== process.pid) giveWay(id);
}
