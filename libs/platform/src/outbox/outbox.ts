/**
 * Messages to other systems. One is written in the transaction that causes it, so no crash loses it, and is then
 * delivered at least once, by whichever process comes first.
 */
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { offsetOf, type Page, type PageQuery, type Text } from '#contract';
import { Database } from '../database/database.js';
import { toJsonb } from '../database/jsonb.js';
import { isOutage } from '../database/outage.js';
import { log } from '../process/log.js';
import { repeat } from '../process/repeat.js';
import { SETTINGS, type Settings } from '../settings.js';
import { fromNow } from '../tasks/sql.js';

const POLL_MS = 3000;
const CLEANING_MS = 600_000;
/** For each destination in each process, so that a slow one takes nothing from the others. */
const AT_ONCE = 4;
export const ATTEMPT_MS = 10_000;
/** An attempt whose process died is made again after this. */
const LEASE_MS = ATTEMPT_MS + 5000;
/** After each failure. Together they come to a little more than a day. */
export const WAITS_SECONDS = [2, 10, 60, 300, 900, 1800, 3600, 7200, 14_400, 25_200, 36_000];

export interface OutboxMessage<Body = object> {
  id: string;
  channel: string;
  destination: string;
  body: Body;
  created_at: Date;
  due_at: Date | null;
  attempts: number;
  /** Since it was written, or last sent again by hand. */
  failures: number;
  attempted_at: Date | null;
  is_delivered: boolean;
  reply: Text | null;
}

/** Makes one attempt, which ends when `signal` does, and says how it went. */
export type Channel = (message: OutboxMessage, signal: AbortSignal) => Promise<{ isDelivered: boolean; reply: Text }>;

@Injectable()
export class Outbox implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly channels = new Map<string, Channel>();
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

  open(name: string, channel: Channel): void {
    this.channels.set(name, channel);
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
      `UPDATE outbox SET due_at = clock_timestamp(), failures = 0, is_delivered = false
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
      const taken = await this.database.query<OutboxMessage>(
        `UPDATE outbox SET due_at = ${fromNow(LEASE_MS)}, attempts = attempts + 1, attempted_at = clock_timestamp()
         WHERE id = ANY (ARRAY(
           SELECT due.id FROM (SELECT DISTINCT destination FROM outbox WHERE due_at <= now()) waiting, LATERAL (
             SELECT id FROM outbox WHERE destination = waiting.destination AND due_at <= now() AND channel = ANY($1)
             ORDER BY due_at LIMIT ${AT_ONCE} - coalesce(($2::jsonb ->> waiting.destination)::integer, 0)
             FOR UPDATE SKIP LOCKED
           ) due))
         RETURNING *`,
        [[...this.channels.keys()], toJsonb(Object.fromEntries(this.busy))],
      );
      for (const message of taken) void this.attempt(message);
    }
  }

  private async attempt(message: OutboxMessage): Promise<void> {
    const { id, channel, destination, attempts, failures } = message;
    this.busy.set(destination, (this.busy.get(destination) ?? 0) + 1);
    try {
      const { isDelivered, reply } = await this.channels.get(channel)!(message, AbortSignal.timeout(ATTEMPT_MS));
      const wait = isDelivered ? undefined : WAITS_SECONDS.at(failures);
      // A later attempt, or a request to send it again, has moved `due_at`, and counts instead of this one.
      await this.database.query(
        `UPDATE outbox SET is_delivered = $3, reply = $4::jsonb, failures = failures + (NOT $3)::integer,
                           due_at = ${wait === undefined ? 'NULL' : fromNow(wait * 1000)}
         WHERE id = $1 AND attempts = $2 AND due_at > attempted_at + interval '1 millisecond' * ${ATTEMPT_MS}`,
        [id, attempts, isDelivered, toJsonb(reply)],
      );
      if (!isDelivered && wait === undefined) log.warn({ message_id: id, channel }, 'A message was given up');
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

  private async forgetSettled(): Promise<void> {
    await this.database.query(
      `DELETE FROM outbox WHERE due_at IS NULL AND attempted_at < ${fromNow(-this.settings.retentionMs)}`,
    );
  }
}
