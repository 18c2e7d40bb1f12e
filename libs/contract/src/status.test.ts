import { expect, it } from 'vitest';
import { canMove, isTerminal, pollAfterMs, STATUSES } from './status.js';

it('lets nothing follow a terminal status, and lets every other be cancelled', () => {
  expect(STATUSES.filter(isTerminal)).toEqual(['success', 'partial_success', 'error', 'interrupted', 'cancelled']);
  expect(STATUSES.filter((status) => canMove(status, 'cancelled'))).toEqual(['queued', 'running', 'action_required']);
});

it('polls quickly for the machine, ever more slowly for a person, and never for an ended task', () => {
  expect([pollAfterMs('queued', 9e9), pollAfterMs('running', 0), pollAfterMs('error', 0)]).toEqual([1200, 1200, null]);
  const minutes = [-1, 0, 1, 4, 5, 720];
  expect(minutes.map((waited) => pollAfterMs('action_required', waited * 60_000))).toEqual([
    5000, 5000, 10_000, 25_000, 30_000, 30_000,
  ]);
});
