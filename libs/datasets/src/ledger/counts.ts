import type { Counts, JobOutcome, Text } from '#contract';

/** Where a job that accounts for rows has come to: all up to `lastRow` are in its counts. */
export interface Place {
  lastRow: number;
  /** Its last commit is made. A task's row then refuses to be cancelled. */
  isFinal?: true;
}

export const zeroCounts = (...successes: string[]): Counts =>
  Object.fromEntries(['total_count', 'success_count', 'failure_count', ...successes].map((name) => [name, 0]));

/** Counts more rows, so that at every commit the total is the successes and the failures. */
export function countedOn(counts: Counts, outcomes: string[]): Counts {
  const next = { ...counts };
  for (const outcome of outcomes) {
    next.total_count++;
    if (outcome === 'failed') next.failure_count++;
    else {
      next.success_count++;
      next[outcome]++;
    }
  }
  return next;
}

export function outcomeOf(result: Counts, message: Text): JobOutcome {
  if (result.failure_count === 0) return { status: 'success', result, message };
  if (result.success_count > 0) return { status: 'partial_success', result, message };
  return { status: 'error', errorCode: 'all_rows_failed', result, message };
}
