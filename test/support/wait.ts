import { setTimeout as sleep } from 'node:timers/promises';

/** It only names a wait that would never end. A busy machine takes several times as long as an idle one. */
const PATIENCE_MS = 240_000;

/** Asks until the answer is truthy, and gives that answer. */
export async function until<Value>(
  what: string,
  condition: () => Value | Promise<Value>,
  timeoutMs = PATIENCE_MS,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await sleep(40);
  }
}

export const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );
