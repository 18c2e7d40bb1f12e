import { Inject, Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal, text } from '#contract';
import { SETTINGS, type Settings } from '#platform';

const MOST_KNOWN_GUESTS = 50_000;

type LimitMessage = 'too_many_requests' | 'too_many_guests' | 'too_many_sign_ins' | 'too_many_trials';

/** Spends one of `key`'s points, or refuses the request and says when to come back. */
export async function spend(
  limiter: RateLimiterAbstract,
  key: string,
  message: LimitMessage,
  response: Response,
): Promise<void> {
  try {
    await limiter.consume(key);
  } catch (refused) {
    if (!(refused instanceof RateLimiterRes)) throw refused;
    const seconds = Math.max(1, Math.ceil(refused.msBeforeNext / 1000));
    response.setHeader('Retry-After', seconds);
    throw new Refusal('rate_limited', text(message, { seconds }));
  }
}

/** Counted in each API process's memory: they protect that process, and must cost less than what they refuse. */
@Injectable()
export class RateLimits {
  private readonly requests: RateLimiterMemory;
  private readonly newGuests: RateLimiterMemory;
  /** The one seen longest ago comes first. */
  private readonly knownGuests = new Set<string>();

  constructor(@Inject(SETTINGS) { limits }: Settings) {
    this.requests = new RateLimiterMemory({ points: limits.requestsPerSecond, duration: 1 });
    this.newGuests = new RateLimiterMemory({ points: limits.guestsPerMinute, duration: 60 });
  }

  countRequest(callerId: string, response: Response): Promise<void> {
    return spend(this.requests, callerId, 'too_many_requests', response);
  }

  /** A guest counts when first seen, since a script could make up its own cookies. */
  async countGuest(guestId: string, response: Response): Promise<void> {
    const { knownGuests } = this;
    if (!knownGuests.delete(guestId)) await spend(this.newGuests, response.req.ip ?? '', 'too_many_guests', response);
    if (knownGuests.add(guestId).size > MOST_KNOWN_GUESTS) knownGuests.delete(knownGuests.values().next().value!);
  }
}
