export interface Ticker {
  /** Sets the pace, or stops with null. The same pace leaves the running timer alone. */
  every: (periodMs: number | null) => void;
  now: () => void;
}

/** Repeats `work`, never twice at once. */
export function ticker(work: () => Promise<void>): Ticker {
  let timer: ReturnType<typeof setInterval> | undefined;
  let period: number | null = null;
  let busy = false;

  function now(): void {
    if (busy) return;
    busy = true;
    void work().finally(() => (busy = false));
  }

  function every(periodMs: number | null): void {
    if (periodMs === period) return;
    period = periodMs;
    clearInterval(timer);
    if (period !== null) timer = setInterval(now, period);
  }

  return { every, now };
}
