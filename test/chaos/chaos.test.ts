import { describe, expect, it } from 'vitest';
import { lacks } from '../support/programs.js';
import { describeBothWays } from '../support/system.js';
import { runChaos } from './run.js';

const timeout = 600_000;

describeBothWays('chaos', (way) => {
  it('loses nothing through one fault of every kind', { timeout }, async () => {
    const report = await runChaos({ seed: '1', way, tasks: 20, faults: 10 });
    expect(report.violations).toEqual([]);
    expect(report.runsCutShort).toBeGreaterThan(0);
  });
});

describe.skipIf(lacks('postgres', 'redis'))('the chaos checker', () => {
  it('finds what paused workers do when the fence is switched off', { timeout }, async () => {
    const report = await runChaos({ seed: '1', way: 'server', tasks: 16, faults: 4, only: 'pause', unfenced: true });
    // At the least, a task is written to after its end.
    expect(report.violations).toContainEqual(expect.stringMatching(/: version: \d+, not \d+$/));
  });
});
