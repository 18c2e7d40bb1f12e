import { PING_INTERVAL_MS } from '#contract';
import { ticker } from './ticker.js';

/** A stream begins with the current state, so one that says nothing at first is being buffered. */
const FIRST_EVENT_MS = 4000;
const SILENCE_MS = 2 * PING_INTERVAL_MS + 5000;
const REOPEN_AFTER_MS = [0, 2000, 8000, 30_000, 120_000, 300_000];

/** Opens a stream, and gives the way to close it. */
export type Stream<State> = (on: { state: (state: State) => void; ping: () => void; error: () => void }) => () => void;

export interface Following<State> {
  pollAfterMs: () => number | null;
  accept: (state: State) => void;
  /** Reads the state once, and says whether the server answered. */
  refresh: () => Promise<boolean>;
  setReachable: (reachable: boolean) => void;
}

/** Follows one thing, such as a task, by its stream, and by polling while that fails. Gives the way to stop. */
export function follow<State>(stream: Stream<State>, followed: Following<State>): () => void {
  let closeStream: (() => void) | undefined;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let state: 'opening' | 'live' | 'polling' | 'stopped' = 'opening';
  let failures = 0;
  let reopenAt = 0;

  const poll = ticker(async () => {
    const answered = await followed.refresh();
    if (state !== 'polling') return;
    followed.setReachable(answered);
    poll.every(followed.pollAfterMs());
    // Only after an answer: tries made during an outage would fail, and put off the return.
    if (answered && !closeStream && Date.now() > reopenAt) open();
  });

  function open(): void {
    expectEventWithin(FIRST_EVENT_MS);
    closeStream = stream({
      state: (latest) => {
        heard();
        followed.accept(latest);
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
    followed.setReachable(true);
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
    followed.setReachable(false);
    poll.every(followed.pollAfterMs());
    poll.now();
  }

  open();
  return () => {
    state = 'stopped';
    close();
    poll.every(null);
    followed.setReachable(true);
  };
}
