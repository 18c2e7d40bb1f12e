import { readFileSync } from 'node:fs';
import { startSystem, type System } from '../../test/support/running-system.js';

const SAMPLE_EVERY_MS = 50;

/** Runs `work` against the real product, as `npm start` runs it, on a data folder of its own. */
export async function withProduct<Result>(
  env: Record<string, string>,
  work: (system: System) => Promise<Result>,
): Promise<Result> {
  const system = await startSystem({ env });
  try {
    return await work(system);
  } finally {
    await system.stop();
  }
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return ''; // The process has ended, or this is not Linux.
  }
}

const childrenOf = (pid: number): number[] => (readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).map(Number);

const kibibytesOf = (pid: number, field: string): number =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(`${pid}/status`))?.[1] ?? 0);

/** In MiB, of a process and all below it. */
export const residentMemoryOfTree = (pid: number): number =>
  childrenOf(pid).reduce(
    (sum, child) => sum + residentMemoryOfTree(child),
    Math.round(kibibytesOf(pid, 'VmRSS') / 1024),
  );

/** The most memory, in MiB, that any job process has held by the end of `work`. Only Linux tells that; elsewhere 0. */
export async function peakJobMemory(system: System, work: () => Promise<unknown>): Promise<number> {
  const worker = system.pidOf('worker');
  let peak = 0;
  // A job process may be replaced right after a large job, so ask while it lives.
  const sample = (): void => {
    for (const pid of childrenOf(worker)) {
      peak = Math.max(peak, kibibytesOf(pid, 'VmHWM'));
    }
  };
  const timer = setInterval(sample, SAMPLE_EVERY_MS);
  await work().finally(() => clearInterval(timer));
  sample();
  return Math.round(peak / 1024);
}
