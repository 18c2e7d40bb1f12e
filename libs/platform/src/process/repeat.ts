import { isOutage } from '../database/outage.js';
import { log } from './log.js';

/** Runs `work` now, and again `pauseMs` after each run ends, whatever it throws. Gives a function that stops it. */
export function repeat(name: string, pauseMs: number, work: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let failing = false;

  async function run(): Promise<void> {
    try {
      await work();
      failing = false;
    } catch (err) {
      if (!failing && !stopped)
        log[isOutage(err) ? 'warn' : 'error']({ err }, `${name} failed, and will be tried again`);
      failing = true;
    }
    if (!stopped) timer = setTimeout(() => void run(), pauseMs);
  }

  void run();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
