/** After a restore nobody knows how far a send went on. */
import { type SendOptions, type Sql, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { findRecipients } from '../board.js';
import { type Addressed, chosenOf, isDue } from './audience.js';
import { postMails } from './ledger.js';

/** Stops each unfinished send, and gives how many there were. Whoever it had yet to mail is `uncertain`. */
export async function stopRestoredSends(sql: Sql, retentionMs: number): Promise<number> {
  const reason = toJsonb(text('send_restored'));
  const sends = await sql.query<{ id: string; parent_id: string; options: SendOptions }>(
    `WITH stopped AS (
       UPDATE tasks SET status = 'cancelled', phase = '{"code": "ended_cancelled"}', message = $1, question = NULL,
                        lease_until = NULL, eta_seconds = NULL, version = version + 1, updated_at = now(),
                        status_since = now(), finished_at = now(), expires_at = now() + interval '1 millisecond' * $2
       WHERE kind = 'send' AND finished_at IS NULL RETURNING *
     ), noted AS (
       INSERT INTO task_events (task_id, version, status, attempt, event) SELECT id, version, status, attempt, 'ended' FROM stopped
     )
     SELECT id, parent_id, options FROM stopped`,
    [reason, retentionMs],
  );
  for (const { id, parent_id, options } of sends) {
    // A send that was still asking has posted no mail.
    const remaining = chosenOf(await findRecipients(sql, parent_id), options).filter(
      (one): one is Addressed => one.email !== null && isDue(one) && one.send_id !== id,
    );
    await sql.query(
      `WITH lost AS (
         UPDATE outbox SET status = 'uncertain', due_at = NULL, reply = $3 WHERE id = ANY($2) RETURNING id, body
       )
       UPDATE recipients SET mail_id = lost.id FROM lost WHERE task_id = $1 AND number = (body->>'number')::integer`,
      [parent_id, await postMails(sql, id, remaining), reason],
    );
  }
  return sends.length;
}
