/**
 * Delivers the messages that no task delivers itself. One is written in the transaction that causes it, so no crash
 * loses it, and whichever process comes first takes it.
 */
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { offsetOf, type Page, type PageQuery } from '#contract';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { isOutage } from '../database/outage.js';
import { log } from '../process/log.js';
import { repeat } from '../process/repeat.js';
import { SETTINGS, type Settings } from '../settings.js';
import { fromNow } from '../tasks/sql.js';
import { type Channel, claimMessages, type Delivery, type OutboxMessage, settleMessage } from './messages.js';

const POLL_MS = 3000;
const CLEANING_MS = 600_000;
/** For each destination in each process, so that a slow one takes nothing from the others. */
const AT_ONCE = 4;

/** Makes one attempt, which must end well before the channel takes it for lost. */
type Deliver = (message: OutboxMessage) => Promise<Delivery>;

/** A condition for the due messages of channel `$1` that have room beside `$2`, the attempts under way. */
const DUE = `id = ANY (ARRAY(
  SELECT due.id FROM (SELECT DISTINCT destination FROM outbox WHERE sender_id IS NULL AND due_at <= now()) waiting, LATERAL (
    SELECT id FROM outbox WHERE sender_id IS NULL AND destination = waiting.destination AND due_at <= now() AND channel = $1
    ORDER BY due_at LIMIT ${AT_ONCE} - coalesce(($2::jsonb ->> waiting.destination)::integer, 0)
    FOR UPDATE SKIP LOCKED
  ) due))`;

@Injectable()
export class Outbox implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly channels = new Map<Channel, Deliver>();
  /** The attempts under way, by destination. */
  private readonly busy = new Map<string, number>();
  private stops: (() => void)[] = [];
  private looking?: Promise<void>;
  private looksAgain = false;

  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    this.stops = [
      repeat('Looking at the outbox', POLL_MS, () => this.look()),
      repeat('Cleaning the outbox', CLEANING_MS, () => this.forgetSettled()),
    ];
  }

  onModuleDestroy(): void {
    for (const stop of this.stops.splice(0)) stop();
  }

  open(channel: Channel, deliver: Deliver): void {
    this.channels.set(channel, deliver);
  }

  /** Spares a new message the wait for the next look. A failure here is that look's to report. */
  wake(): void {
    if (this.stops.length > 0) this.look().catch(() => undefined);
  }

  /** The newest first. */
  async pageOf<Body>(destination: string, query: PageQuery): Promise<Page<OutboxMessage<Body>>> {
    const ofIt = 'FROM outbox WHERE destination = $1';
    const [{ total }] = await this.database.query<{ total: number }>(`SELECT count(*)::integer AS total ${ofIt}`, [
      destination,
    ]);
    const items = await this.database.query<OutboxMessage<Body>>(
      `SELECT * ${ofIt} ORDER BY created_at DESC LIMIT $2 OFFSET $3`,
      [destination, query.page_size, offsetOf(query)],
    );
    return { items, total, page: query.page, page_size: query.page_size };
  }

  /** Makes a message due now, under its old id and with all its retries. */
  async sendAgain<Body>(destination: string, id: string): Promise<OutboxMessage<Body> | undefined> {
    const due = await this.database.query<OutboxMessage<Body>>(
      `UPDATE outbox SET due_at = clock_timestamp(), failures = 0, status = 'pending', is_claimed = false
       WHERE id = $1 AND destination = $2 RETURNING *`,
      [id, destination],
    );
    this.wake();
    return due.at(0);
  }

  /** One look at a time, so that `busy` is right for each. */
  private look(): Promise<void> {
    this.looksAgain = true;
    return (this.looking ??= this.takeWhileWanted().finally(() => (this.looking = undefined)));
  }

  private async takeWhileWanted(): Promise<void> {
    while (this.looksAgain) {
      this.looksAgain = false;
      for (const [channel, deliver] of this.channels) {
        const busy = toJsonb(Object.fromEntries(this.busy));
        for (const message of await claimMessages(this.database, channel, [DUE, channel.name, busy]))
          void this.attempt(channel, deliver, message);
      }
    }
  }

  private async attempt(channel: Channel, deliver: Deliver, message: OutboxMessage): Promise<void> {
    const { id, destination } = message;
    this.busy.set(destination, (this.busy.get(destination) ?? 0) + 1);
    try {
      const status = await settleMessage(this.database, channel, message, await deliver(message));
      if (status === 'failed') log.warn({ message_id: id, channel: channel.name }, 'A message was given up');
    } catch (err) {
      if (this.stops.length > 0 && !isOutage(err))
        log.error({ err, message_id: id }, 'An attempt to deliver was not recorded');
    } finally {
      const left = this.busy.get(destination)! - 1;
      if (left > 0) this.busy.set(destination, left);
      else this.busy.delete(destination);
      this.wake();
    }
  }

  /** A task's messages go when its parent's files do. */
  private async forgetSettled(): Promise<void> {
    await this.database.query(
      `DELETE FROM outbox WHERE sender_id IS NULL AND due_at IS NULL AND attempted_at < ${fromNow(-this.settings.retentionMs)}`,
    );
  }
}
