import { Inject, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { ADMIN_KEY_NAME, Refusal, text } from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { type CredentialKind, CredentialStore, digestOf, randomToken } from '#platform/accounts/index';
import type { Caller } from './caller.js';
import { GUEST_COOKIE, readCookie, SESSION_COOKIE, setCookie } from './cookies.js';
import { guestOf } from './guests.js';
import { RateLimits } from './rate-limits.js';

const ADMIN: Caller = {
  id: 'admin',
  name: ADMIN_KEY_NAME,
  role: 'admin',
  credential: { kind: 'admin_key', id: 'admin' },
};

/** Finds out who is calling. */
@Injectable()
export class Callers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly credentials: CredentialStore,
    private readonly limits: RateLimits,
  ) {}

  async identify(request: Request, response: Response): Promise<Caller> {
    const { authorization } = request.headers;
    // A browser behind a proxy that asks for a password sends that too, as `Basic`.
    if (authorization && !/^Basic /i.test(authorization)) return this.byKey(authorization.replace(/^Bearer +/i, ''));
    const session = readCookie(request, SESSION_COOKIE);
    const signedIn = session && (await this.holderOf('session', session));
    if (signedIn) return signedIn;
    if (this.settings.auth === 'open') return this.asGuest(request, response);
    throw new Refusal('unauthorized', text('sign_in_needed'));
  }

  private async byKey(key: string): Promise<Caller> {
    const { adminKey } = this.settings;
    // The time that it takes to compare digests tells nothing about the key.
    const caller = adminKey && digestOf(key) === digestOf(adminKey) ? ADMIN : await this.holderOf('key', key);
    if (!caller) throw new Refusal('unauthorized', text('key_not_valid'));
    return caller;
  }

  /** Asked anew for each request, so that a revocation holds at once in every process. */
  private async holderOf(kind: CredentialKind, secret: string): Promise<Caller | undefined> {
    const holder = await this.credentials.use(kind, secret);
    if (!holder) return undefined;
    return {
      id: holder.account_id,
      name: holder.name,
      role: holder.role,
      credential: { kind, id: holder.credential_id },
    };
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
