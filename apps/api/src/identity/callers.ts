import { Inject, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { ADMIN_KEY_NAME, GUEST_PREFIX, type Me, Refusal, text } from '#contract';
import { SETTINGS, type Settings } from '#platform';
import {
  ADMIN_KEY_ID,
  type CredentialKind,
  CredentialStore,
  digestOf,
  foldName,
  randomToken,
} from '#platform/accounts/index';
import { validated } from '../http/validation.js';
import type { Caller } from './caller.js';
import { GUEST_COOKIE, readCookie, SESSION_COOKIE, setCookie } from './cookies.js';
import { guestOf } from './guests.js';
import { RateLimits } from './rate-limits.js';

const ADMIN: Caller = {
  id: ADMIN_KEY_ID,
  name: ADMIN_KEY_NAME,
  role: 'admin',
  credential: { kind: 'admin_key', id: ADMIN_KEY_ID },
};

const expectation = z.object({ as: z.string() });

/**
 * A browser's tabs share one cookie, so each names the person whom it shows in the parameter `as`, and acts as nobody
 * else. It is no header, since links and event streams cannot send one.
 */
export function checkExpected({ query }: Request, caller: Me): void {
  if (query.as === undefined) return;
  const { as: name } = validated(expectation, query);
  if (foldName(name) === foldName(caller.name)) return;
  const signedOut = caller.role === 'guest' && !name.startsWith(GUEST_PREFIX);
  if (signedOut) throw new Refusal('unauthorized', text('session_ended'));
  throw new Refusal('caller_changed', text('caller_changed', { name }));
}

/** Finds out who is calling. */
@Injectable()
export class Callers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly credentials: CredentialStore,
    private readonly limits: RateLimits,
  ) {}

  async identify(request: Request, response: Response, unattended: boolean): Promise<Caller> {
    const { authorization } = request.headers;
    // A browser behind a proxy that asks for a password sends that too, as `Basic`.
    if (authorization && !/^Basic /i.test(authorization))
      return this.byKey(authorization.replace(/^Bearer +/i, ''), unattended);
    const session = readCookie(request, SESSION_COOKIE);
    if (session) return this.bySession(session, unattended);
    if (this.settings.auth === 'open') return this.asGuest(request, response);
    throw new Refusal('unauthorized', text('sign_in_needed'));
  }

  /** The cookie of an ended session is left in place, or the next request would be taken for a guest's. */
  private async bySession(secret: string, unattended: boolean): Promise<Caller> {
    const caller = await this.holderOf('session', secret, unattended);
    if (!caller) throw new Refusal('unauthorized', text('session_ended'));
    return caller;
  }

  private async byKey(key: string, unattended: boolean): Promise<Caller> {
    const { adminKey } = this.settings;
    // The time that it takes to compare digests tells nothing about the key.
    const caller =
      adminKey && digestOf(key) === digestOf(adminKey) ? ADMIN : await this.holderOf('key', key, unattended);
    if (!caller) throw new Refusal('unauthorized', text('key_not_valid'));
    return caller;
  }

  /** Asked anew for each request, so that a revocation holds at once in every process. */
  private async holderOf(kind: CredentialKind, secret: string, unattended: boolean): Promise<Caller | undefined> {
    const holder = await this.credentials[unattended ? 'holderOf' : 'use'](kind, secret);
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
