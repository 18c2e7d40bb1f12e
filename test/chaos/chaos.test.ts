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
    // At the least, a task is written to after its end.
    const writtenLate = /: version: \d+, not \d+$/;
    const violations = [];
    // A job may just have ended when its worker is paused, so one run in many finds nothing.
    for (const seed of ['1', '2', '3']) {
      const options = { seed, way: 'server', tasks: 12, faults: 4, only: 'another', unfenced: true };
      violations.push(...(await runChaos(options)).violations);
      if (violations.some((violation) => writtenLate.test(violation))) break;
    }
    expect(violations).toContainEqual(expect.stringMatching(writtenLate));
  });
});
