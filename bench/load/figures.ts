import pLimit from 'p-limit';
import { run } from '../../test/support/project.js';

export interface Finding {
  what: string;
  value: number;
  unit: string;
  /** What it must stay under. */
  under?: number;
}

export function repeatedly<Result>(
  times: number,
  atOnce: number,
  work: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(atOnce);
  return Promise.all(Array.from({ length: times }, (_, index) => limit(work, index)));
}

export const percentile = (values: number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];

export async function residentBytes(pid: number): Promise<number> {
  const { stdout } = await run('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Number(stdout) * 1024;
}
