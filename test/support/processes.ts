import { run } from './project.js';

/** Each living process's parent, by its own id. */
export async function processTable(): Promise<Map<number, number>> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'stat=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  return new Map(rows.filter(([, , state]) => state && state[0] !== 'Z').map(([pid, parent]) => [+pid, +parent]));
}

/** These processes and all their descendants, parents first. */
export async function familyOf(...pids: number[]): Promise<number[]> {
  const table = [...(await processTable())];
  const family = [...pids];
  for (const member of family) family.push(...table.filter(([, parent]) => parent === member).map(([pid]) => pid));
  return family;
}

/** Passes over a process that has just ended. */
export function signal(pids: number[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}

/** Stops the processes while `meanwhile` runs, as a sleeping laptop or a stalled virtual machine would. */
export async function whilePaused<Result>(pids: number[], meanwhile: () => Promise<Result>): Promise<Result> {
  const wake = (): void => signal(pids.toReversed(), 'SIGCONT');
  process.once('exit', wake);
  signal(pids, 'SIGSTOP');
  try {
    return await meanwhile();
  } finally {
    process.off('exit', wake);
    wake();
  }
}
