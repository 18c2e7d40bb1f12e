import { GUEST_PREFIX } from '#contract';
import { digestOf } from '#platform/accounts/index';
import type { Caller } from './caller.js';

/** A guest is stored nowhere: the cookie's token is the proof, and its digest the identity. */
export function guestOf(token: string): Caller {
  const digest = digestOf(token);
  const id = GUEST_PREFIX + digest.slice(0, 32);
  return { id, name: GUEST_PREFIX + digest.slice(0, 8), role: 'guest', credential: { kind: 'guest', id } };
}
