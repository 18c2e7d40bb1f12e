import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { Response } from 'express';
import { PING_INTERVAL_MS } from '#contract';
import { Database, repeat } from '#platform';
import { AccessRuleStore } from '#platform/accounts/index';
import { beginEventStream, takesEvents } from '../http/event-stream.js';
import type { Caller } from './caller.js';
import { RECHECK_MS, Revocations } from './revocations.js';

const LOOK_AGAIN = 'data: {}\n\n';
const PING = 'event: ping\ndata: {}\n\n';

/** Tells open pages when to ask again what they may do. It costs one query at a time, however many listen. */
@Injectable()
export class AccessStreams implements OnModuleInit, OnModuleDestroy {
  private readonly streams = new Set<Response>();
  private stops: (() => void)[] = [];
  private rulesVersion?: string;
  private closing = false;

  constructor(
    private readonly database: Database,
    private readonly revocations: Revocations,
  ) {}

  onModuleInit(): void {
    const pinging = setInterval(() => this.sendToAll(PING), PING_INTERVAL_MS);
    this.stops = [repeat('Watching access rules', RECHECK_MS, () => this.watchRules()), () => clearInterval(pinging)];
  }

  onModuleDestroy(): void {
    for (const stop of this.stops) stop();
  }

  open(caller: Caller, response: Response): void {
    if (response.req.socket.destroyed) return; // it left while the guard was reading, so no `close` is to come
    beginEventStream(response);
    response.write(LOOK_AGAIN); // for whatever changed before it listened
    this.streams.add(response);
    const revocation = this.revocations.of(caller).subscribe(() => response.end());
    response.once('close', () => {
      this.streams.delete(response);
      revocation.unsubscribe();
    });
    if (this.closing) response.end();
  }

  /** Browsers then reconnect, to another process if there is one. */
  closeAll(): void {
    this.closing = true;
    for (const stream of this.streams) stream.end();
  }

  private async watchRules(): Promise<void> {
    if (this.streams.size === 0) return;
    const version = await new AccessRuleStore(this.database).versionOfAll();
    if (version !== this.rulesVersion) this.sendToAll(LOOK_AGAIN);
    this.rulesVersion = version;
  }

  private sendToAll(event: string): void {
    for (const stream of this.streams) if (takesEvents(stream)) stream.write(event);
  }
}
