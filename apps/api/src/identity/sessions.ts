import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { type Me, Refusal, text } from '#contract';
import { Broker, Database } from '#platform';
import { type AccountRow, adoptTasks, CredentialStore } from '#platform/accounts/index';
import { checkExpected } from './callers.js';
import { clearCookie, GUEST_COOKIE, readCookie, SESSION_COOKIE, setCookie } from './cookies.js';
import { guestOf } from './guests.js';
import { Revocations } from './revocations.js';

const LABEL_LENGTH = 200;

/** Signs a browser in and out. */
@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly credentials: CredentialStore,
    private readonly revocations: Revocations,
  ) {}

  async begin(account: AccountRow, response: Response): Promise<Me> {
    if (account.disabled) throw new Refusal('forbidden', text('account_disabled'));
    const browser = response.req.headers['user-agent']?.slice(0, LABEL_LENGTH) ?? '';
    const { secret } = await this.credentials.issue(account, 'session', browser);
    await this.revokeCurrent(response);
    await this.adoptGuest(account, response);
    setCookie(response, SESSION_COOKIE, secret);
    return { name: account.name, role: account.role };
  }

  /** Also takes away the cookie of a session that has ended, after which the browser can go on as a guest. */
  async end(response: Response): Promise<void> {
    const secret = readCookie(response.req, SESSION_COOKIE);
    const holder = secret && (await this.credentials.holderOf('session', secret));
    if (holder) checkExpected(response.req, holder);
    await this.revokeCurrent(response);
    clearCookie(response, SESSION_COOKIE);
  }

  private async revokeCurrent({ req }: Response): Promise<void> {
    const secret = readCookie(req, SESSION_COOKIE);
    const accountId = secret && (await this.credentials.forget(secret));
    if (accountId) this.revocations.announce(accountId);
  }

  private async adoptGuest(account: AccountRow, response: Response): Promise<void> {
    const token = readCookie(response.req, GUEST_COOKIE);
    if (!token) return;
    const guest = guestOf(token);
    const active = await adoptTasks(this.database, guest.id, account);
    this.revocations.announce(guest.id);
    for (const taskId of active) this.broker.publish('task', taskId);
    clearCookie(response, GUEST_COOKIE);
  }
}
