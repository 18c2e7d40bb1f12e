import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ProgressSaver } from './progress-saver.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

function busyRun() {
  const saved = [];
  const saver = new ProgressSaver(async (progress) => void saved.push(progress));
  let done = 0;
  const report = (step) => saver.report({ step, unit: 'rows', done: ++done, total: 0 });
  async function savesIn(seconds) {
    const before = saved.length;
    for (let tick = 0; tick < 100 * seconds; tick++) {
      report('reading');
      await vi.advanceTimersByTimeAsync(10);
    }
    return saved.length - before;
  }
  return { saved, report, savesIn };
}

it('saves ten times a second at first, and twice once the run is long', async () => {
  const { savesIn } = busyRun();
  expect(await savesIn(1)).toBe(11);
  await savesIn(5);
  expect(await savesIn(5)).toBe(10);
});

it('saves a new step without a pause', async () => {
  const { saved, report, savesIn } = busyRun();
  await savesIn(6);
  report('packing');
  expect(saved.at(-1).step).toBe('packing');
});
