import { createHash } from 'node:crypto';
import type { Request, Response } from 'express';
import { Refusal, text } from '#contract';

const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);

/** Carries what is stored now, so that the client can see what changed. */
export class StaleSave extends Refusal {
  constructor(readonly current?: Record<string, unknown>) {
    super('precondition_failed', text('changed_meanwhile'));
  }
}

/**
 * Gives `body` an ETag in two halves. The first is the version of what is stored, which alone counts for `If-Match`.
 * The second covers what depends on the reader, such as the language, so that `If-None-Match` stays right.
 */
export function tagged<Body>(response: Response, stored: object, body: Body): Body {
  response.set('ETag', `"${digestOf(stored)}.${digestOf(body)}"`);
  return body;
}

/**
 * Refuses a save that was made from another version than `stored`. Call it under the lock that the save holds.
 * A proxy that compresses marks an ETag as weak, or adds `-gzip` to it, and the version is still the same.
 */
export function checkVersion(request: Request, stored: Record<string, unknown> | undefined): void {
  const wanted = request.get('If-Match');
  if (wanted === undefined) return;
  if (!stored || !(wanted === '*' || wanted.includes(`${digestOf(stored)}.`))) throw new StaleSave(stored);
}
