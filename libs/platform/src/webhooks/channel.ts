import type { Channel } from '../outbox/messages.js';

export const ATTEMPT_MS = 10_000;

/** A receiver can tell a repeat by its id. The waits come to a little more than a day. */
export const WEBHOOK: Channel = {
  name: 'webhook',
  waitsSeconds: [2, 10, 60, 300, 900, 1800, 3600, 7200, 14_400, 25_200, 36_000],
  ifLost: { againAfterMs: ATTEMPT_MS + 5000 },
};
