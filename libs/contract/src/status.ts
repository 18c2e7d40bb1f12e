export const STATUSES = [
  'queued',
  'running',
  'action_required',
  'success',
  'partial_success',
  'error',
  'interrupted',
  'cancelled',
] as const;
export type Status = (typeof STATUSES)[number];

const NEXT: Record<Status, readonly Status[]> = {
  queued: ['running', 'cancelled'],
  running: [
    'success',
    'partial_success',
    'error',
    'action_required',
    'cancelled',
    'queued', // its worker died or stopped: run it again
    'interrupted', // its worker died too often: give up
  ],
  action_required: ['queued', 'cancelled'], // an answer starts a fresh run
  success: [],
  partial_success: [],
  error: [],
  interrupted: [],
  cancelled: [],
};

export const canMove = (from: Status, to: Status): boolean => NEXT[from].includes(to);
export const isTerminal = (status: Status): boolean => NEXT[status].length === 0;
export const ACTIVE_STATUSES: readonly Status[] = STATUSES.filter((status) => !isTerminal(status));

const MACHINE_POLL_MS = 1200;
const PERSON_POLL_MS = { first: 5000, last: 30_000 };

/** How long a client without a stream waits before it asks again. The longer a person takes, the slower. */
export function pollAfterMs(status: Status, waitedMs: number): number | null {
  if (isTerminal(status)) return null;
  if (status !== 'action_required') return MACHINE_POLL_MS;
  const gear = 1 + Math.floor(Math.max(0, waitedMs) / 60_000);
  return Math.min(PERSON_POLL_MS.first * gear, PERSON_POLL_MS.last);
}
