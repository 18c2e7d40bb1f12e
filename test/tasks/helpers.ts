import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { xlsx } from '../support/books/index.js';
import { until } from '../support/wait.js';

export const REGIONS = ['华东', '华北', '华南', '西南'];

export const orders = (count = 20) =>
  xlsx([['订单', '地区', '金额'], ...Array.from({ length: count }, (_, n) => [`SO-${n}`, REGIONS[n % 4], n])]);

export const BY_REGION = { column: '地区' };

export function storedFiles(system, kind) {
  const folder = join(system.dataFolder, 'files', kind);
  return existsSync(folder) ? readdirSync(folder) : [];
}

export function jobProcesses(system) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = table.map((line) => line.trim().split(/\s+/).map(Number));
  return pairs.filter(([, parent]) => parent === system.pidOf('worker')).map(([pid]) => pid);
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Freezes a one-lane worker's job process, so that its next task stays `running` for as long as the test needs. */
export async function freezeJobProcess(system) {
  const pid = await until('the worker has a job process', () => jobProcesses(system).at(0));
  process.kill(pid, 'SIGSTOP');
  return pid;
}

export const isRunning = (task) => task.status === 'running';
