import { PING_INTERVAL_MS, type Task } from '#contract';
import type { TaskServer } from './server.js';
import { ticker } from './ticker.js';

/** A stream begins with the current task, so one that says nothing at first is being buffered. */
const FIRST_EVENT_MS = 4000;
const SILENCE_MS = 2 * PING_INTERVAL_MS + 5000;
const REOPEN_AFTER_MS = [0, 2000, 8000, 30_000, 120_000, 300_000];

export interface Following {
  pollAfterMs: () => number | null;
  accept: (task: Task) => void;
  /** Reads the task once, and says whether the server answered. */
  refresh: () => Promise<boolean>;
  setReachable: (reachable: boolean) => void;
}

/** Follows one task by its stream, and by polling while that fails. Gives the way to stop. */
export function follow(id: string, server: TaskServer, task: Following): () => void {
  let closeStream: (() => void) | undefined;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let state: 'opening' | 'live' | 'polling' | 'stopped' = 'opening';
  let failures = 0;
  let reopenAt = 0;

  const poll = ticker(async () => {
    const answered = await task.refresh();
    if (state !== 'polling') return;
    task.setReachable(answered);
    poll.every(task.pollAfterMs());
    // Only after an answer: tries made during an outage would fail, and put off the return.
    if (answered && !closeStream && Date.now() > reopenAt) open();
  });

  function open(): void {
    expectEventWithin(FIRST_EVENT_MS);
    closeStream = server.stream(id, {
      task: (latest) => {
        heard();
        task.accept(latest);
      },
      ping: () => {
        heard();
        failures = 0; // not at the first event: a stream that is cut right after it must back off too
      },
      error: fallBack,
    });
  }

  function heard(): void {
    state = 'live';
    poll.every(null);
    task.setReachable(true);
    expectEventWithin(SILENCE_MS);
  }

  function expectEventWithin(ms: number): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(fallBack, ms);
  }

  function close(): void {
    clearTimeout(watchdog);
    closeStream?.();
    closeStream = undefined;
  }

  function fallBack(): void {
    close();
    reopenAt = Date.now() + REOPEN_AFTER_MS[Math.min(failures++, REOPEN_AFTER_MS.length - 1)];
    if (state === 'polling') return;
    state = 'polling';
    task.setReachable(false);
    poll.every(task.pollAfterMs());
    poll.now();
  }

  open();
  return () => {
    state = 'stopped';
    close();
    poll.every(null);
    task.setReachable(true);
  };
}
