import { createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal, text } from '#contract';
import { findLink, type OpenLink } from '#delivery';
import { Database } from '#platform';
import { RateLimits, spend } from './rate-limits.js';

/** A whole office may share one address, and some of its people will try last month's link. */
const WRONG_PER_MINUTE = 60;

const links = new WeakMap<Request, OpenLink>();

/** The link of a route with `@Access('link')`. */
export const linkOf = (request: Request): OpenLink => links.get(request)!;

export const CurrentLink = createParamDecorator((_: unknown, context: ExecutionContext) =>
  linkOf(context.switchToHttp().getRequest()),
);

/** Admits a link's token. A wrong, an expired and a revoked one get the same answer. */
@Injectable()
export class LinkCheck {
  private readonly guesses = new RateLimiterMemory({ points: WRONG_PER_MINUTE, duration: 60 });

  constructor(
    private readonly database: Database,
    private readonly limits: RateLimits,
  ) {}

  async admit(request: Request, response: Response): Promise<void> {
    // Every link has the same addresses, so no cache may tell them apart.
    response.set('Cache-Control', 'no-store');
    const address = request.ip ?? '';
    const countGuess = (): Promise<void> => spend(this.guesses, address, 'too_many_requests', response);
    if ((await this.guesses.get(address))?.remainingPoints === 0) await countGuess();

    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const link = token && (await findLink(this.database, token));
    if (!link) {
      await countGuess();
      throw new Refusal('not_found', text('link_not_valid'));
    }
    await this.limits.countRequest(link.digest, response);
    links.set(request, link);
  }
}
