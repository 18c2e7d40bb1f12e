import { Inject, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Refusal, text } from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { digestOf, randomToken } from '#platform/accounts/index';
import type { Caller } from './caller.js';
import { GUEST_COOKIE, readCookie, setCookie } from './cookies.js';
import { guestOf } from './guests.js';
import { RateLimits } from './rate-limits.js';

const ADMIN: Caller = { id: 'admin', name: 'admin', role: 'admin', credential: { kind: 'admin_key', id: 'admin' } };

/** Finds out who is calling. */
@Injectable()
export class Callers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly limits: RateLimits,
  ) {}

  async identify(request: Request, response: Response): Promise<Caller> {
    // Basic credentials are a proxy's business.
    const key = /^(?!Basic )(?:Bearer +)?(.*)/i.exec(request.headers.authorization ?? 'Basic ')?.[1];
    if (key !== undefined) return this.byKey(key);
    if (this.settings.auth === 'open') return this.asGuest(request, response);
    throw new Refusal('unauthorized', text('sign_in_needed'));
  }

  private byKey(key: string): Caller {
    const { adminKey } = this.settings;
    // The time that it takes to compare digests tells nothing about the key.
    if (adminKey && digestOf(key) === digestOf(adminKey)) return ADMIN;
    throw new Refusal('unauthorized', text('key_not_valid'));
  }

  private async asGuest(request: Request, response: Response): Promise<Caller> {
    const kept = readCookie(request, GUEST_COOKIE);
    const token = kept ?? randomToken();
    const guest = guestOf(token);
    await this.limits.countGuest(guest.id, response);
    if (!kept) setCookie(response, GUEST_COOKIE, token);
    return guest;
  }
}
