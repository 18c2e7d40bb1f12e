import { readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

/** In steps of `nice`. At ten, a job gets a tenth of a core that a request wants too. */
const JOB_STEPS = 10;
const HELPER_THREAD_STEPS = 5;
const NICEST = 19;

/** Puts a process, or on Linux a thread, behind the caller in the competition for a core. */
function putBehind(id: number, steps: number): void {
  try {
    setPriority(id, Math.min(getPriority() + steps, NICEST));
  } catch {
    // A sandbox may forbid it, and then they compete on equal terms.
  }
}

/** When jobs fill every core, requests and the renewal of leases still come first. */
export function putJobBehind(pid: number): void {
  putBehind(pid, JOB_STEPS);
}

/** For a process that is as quick as its main thread, whose core the threads that deflate or compile would else take. */
export function favourMainThread(): void {
  if (process.platform !== 'linux') return;
  const helpers = readdirSync('/proc/self/task')
    .map(Number)
    .filter((id) => id !== process.pid);
  for (const id of helpers) putBehind(id, HELPER_THREAD_STEPS);
}
