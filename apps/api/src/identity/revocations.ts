import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Observable } from 'rxjs';
import { Broker, repeat } from '#platform';
import { CredentialStore } from '#platform/accounts/index';
import { type Caller, hasAccount } from './caller.js';

export const RECHECK_MS = 3000;

interface Watcher {
  caller: Caller;
  revoke: () => void;
}

/** Ends what outlives the request that was let in: an event stream. */
@Injectable()
export class Revocations implements OnModuleInit, OnModuleDestroy {
  private readonly watchers = new Set<Watcher>();
  private stopChecking?: () => void;

  constructor(
    private readonly broker: Broker,
    private readonly credentials: CredentialStore,
  ) {}

  onModuleInit(): void {
    this.broker.subscribe('revoked', (ownerId) => this.judge(ownerId));
    // For a message that was lost, a session that lapsed, and a change made from the command line.
    this.stopChecking = repeat('Checking credentials', RECHECK_MS, () => this.recheck([...this.watchers]));
  }

  onModuleDestroy(): void {
    this.stopChecking?.();
  }

  /** Emits when the caller's credential stops working, or their role changes. */
  of(caller: Caller): Observable<void> {
    return new Observable((subscriber) => {
      const watcher = { caller, revoke: () => subscriber.next() };
      this.watchers.add(watcher);
      return () => this.watchers.delete(watcher);
    });
  }

  /** Tells every API process that this owner may have lost a credential or a role. */
  announce(ownerId: string): void {
    this.broker.publish('revoked', ownerId);
  }

  private judge(ownerId: string): void {
    const watchers = [...this.watchers].filter(({ caller }) => caller.id === ownerId);
    // A guest is announced only on signing in, when their tasks have left them.
    for (const { caller, revoke } of watchers) if (caller.role === 'guest') revoke();
    this.recheck(watchers).catch(() => undefined); // the timer asks again
  }

  /** One query, however many streams are open. */
  private async recheck(watchers: Watcher[]): Promise<void> {
    const stored = watchers.filter(({ caller }) => hasAccount(caller));
    if (stored.length === 0) return;
    const ids = new Set(stored.map(({ caller }) => caller.credential.id));
    const holders = await this.credentials.holdersOf([...ids]);
    const roles = new Map(holders.map(({ credential_id, role }) => [credential_id, role]));
    for (const { caller, revoke } of stored) if (roles.get(caller.credential.id) !== caller.role) revoke();
  }
}
