/**
 * The outbox's rules, for every channel. An attempt claims its message, which writes what will be true if the attempt is
 * never heard of again, and then settles it. Free of Nest, so that a job can deliver its own messages.
 */
import type { Sql, Text } from '#contract';
import { toJsonb } from '../database/jsonb.js';
import { fromNow } from '../tasks/sql.js';

export interface Channel {
  name: string;
  /** Before each further attempt. */
  waitsSeconds: readonly number[];
  /** What a lost lease means: the message goes again, and so at least once, or it is left, and so goes at most once. */
  ifLost: { againAfterMs: number } | 'uncertain';
}

export type MessageStatus = 'pending' | 'delivered' | 'failed' | 'uncertain' | 'withdrawn';

export interface OutboxMessage<Body = object> {
  id: string;
  destination: string;
  body: Body;
  status: MessageStatus;
  due_at: Date | null;
  attempts: number;
  /** Since it was written, or last sent again by hand. */
  failures: number;
  attempted_at: Date | null;
  reply: Text | null;
}

export type Claim = Pick<OutboxMessage, 'id' | 'attempts' | 'failures'>;

/** How an attempt went. */
export interface Delivery {
  status: Exclude<MessageStatus, 'pending'>;
  /** The status then counts only once the channel's waits have run out. */
  mayPass?: boolean;
  reply?: Text;
}

/** SQL: a task's run has claimed this row of `outbox`, and still lives. That run's lease is the message's. */
export const IS_UNDER_WAY = `(outbox.is_claimed AND EXISTS (
  SELECT FROM tasks sender WHERE sender.id = sender_id AND sender.status = 'running' AND sender.attempt = sender_attempt))`;

const msUntil = (moment: string): string =>
  `greatest(0, ceil(extract(epoch FROM ${moment} - clock_timestamp()) * 1000))::integer AS wait_ms`;

/** Writes messages that only the task `senderId` delivers, in this order, and so only while it runs. Gives their ids. */
export async function postMessages(
  sql: Sql,
  channel: Channel,
  senderId: string,
  messages: readonly Pick<OutboxMessage, 'destination' | 'body'>[],
): Promise<string[]> {
  const posted = await sql.query<{ id: string }>(
    `INSERT INTO outbox (channel, sender_id, destination, body, due_at)
     SELECT $1, $2, message->>'destination', message->'body', now() + interval '1 microsecond' * (place - $4)
     FROM jsonb_array_elements($3::jsonb) WITH ORDINALITY given (message, place) RETURNING id`,
    [channel.name, senderId, toJsonb(messages), messages.length],
  );
  return posted.map(({ id }) => id);
}

/** A task's message that is due first, and how long that is from now. One that failed comes after those not yet tried. */
export async function nextMessage<Body>(
  sql: Sql,
  senderId: string,
  onlyId?: string,
): Promise<(OutboxMessage<Body> & { wait_ms: number }) | undefined> {
  const rows = await sql.query<OutboxMessage<Body> & { wait_ms: number }>(
    `SELECT *, ${msUntil('due_at')} FROM outbox
     WHERE sender_id = $1 AND due_at IS NOT NULL AND ($2::uuid IS NULL OR id = $2) ORDER BY due_at LIMIT 1`,
    [senderId, onlyId],
  );
  return rows.at(0);
}

/** Books the channel's next turn, and says in how many milliseconds it comes. All processes share the rate. */
export async function bookTurn(sql: Sql, channel: Channel, perMinute: number): Promise<number> {
  const [{ wait_ms }] = await sql.query<{ wait_ms: number }>(
    `INSERT INTO outbox_turns (channel, booked_for) VALUES ($1, clock_timestamp()) ON CONFLICT (channel)
     DO UPDATE SET booked_for = greatest(clock_timestamp(), outbox_turns.booked_for + interval '1 minute' / $2)
     RETURNING ${msUntil('booked_for')}`,
    [channel.name, perMinute],
  );
  return wait_ms;
}

/** `where` is a condition on the row, and its parameters. Nothing of a message may leave before this is committed. */
export function claimMessages(
  sql: Sql,
  { ifLost }: Channel,
  [where, ...params]: [sql: string, ...params: unknown[]],
): Promise<OutboxMessage[]> {
  const leftBehind =
    ifLost === 'uncertain'
      ? `status = 'uncertain', due_at = NULL, reply = NULL`
      : `due_at = ${fromNow(ifLost.againAfterMs)}`;
  return sql.query(
    `UPDATE outbox SET ${leftBehind}, is_claimed = true, attempts = attempts + 1, attempted_at = clock_timestamp(),
                       sender_attempt = (SELECT attempt FROM tasks WHERE tasks.id = sender_id)
     WHERE status = 'pending' AND ${where} RETURNING *`,
    params,
  );
}

/** Gives the message's new status, or nothing if a later claim, or a request to send it again, counts instead. */
export async function settleMessage(
  sql: Sql,
  { waitsSeconds }: Channel,
  { id, attempts, failures }: Claim,
  { status, mayPass, reply }: Delivery,
): Promise<MessageStatus | undefined> {
  const wait = mayPass ? waitsSeconds.at(failures) : undefined;
  const rows = await sql.query<Pick<OutboxMessage, 'status'>>(
    `UPDATE outbox SET status = $3, reply = $4::jsonb, failures = failures + ($3 <> 'delivered')::integer,
                       is_claimed = false, due_at = ${wait === undefined ? 'NULL' : fromNow(wait * 1000)}
     WHERE id = $1 AND attempts = $2 AND is_claimed RETURNING status`,
    [id, attempts, wait === undefined ? status : 'pending', reply && toJsonb(reply)],
  );
  return rows.at(0)?.status;
}
