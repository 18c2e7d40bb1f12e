/**
 * What a send has done. A mail is noted as `uncertain` before it goes out, and its outcome after, so whenever the
 * sender dies the note is true. The send's own list `mails` keeps a new attempt from mailing anyone again.
 */
import { type DatabaseJobContext, type MailStatus, type Sql, text, type Text } from '#contract';
import { digestOf } from '#platform/accounts/secrets';
import { toJsonb } from '#platform/database/jsonb';
import { IS_GOING_OUT, type RecipientRow } from '../board.js';
import { createLinks } from '../links.js';

export type Tally = Record<Exclude<MailStatus, 'waiting'>, number>;

/** One try at one recipient. */
export interface Try {
  recipient: RecipientRow;
  /** A person asked for this mail although an earlier one went out, or may have. */
  again: boolean;
  /** Of the link in the mail, if it has one. */
  token?: string;
}

export class Ledger {
  tally: Tally;
  private readonly noted = new WeakSet<Try>();

  constructor(
    private readonly splitId: string,
    private readonly context: DatabaseJobContext,
  ) {
    this.tally = { sent: 0, failed: 0, uncertain: 0, ...context.checkpoint?.result };
  }

  /** The recipients with whom earlier attempts are done. */
  async settled(): Promise<Set<number>> {
    const rows = await this.context.database.query<{ position: number }>(
      `SELECT position FROM task_items WHERE task_id = $1 AND list = 'mails'`,
      [this.context.task.id],
    );
    return new Set(rows.map(({ position }) => position));
  }

  /** False if the mail must not go: another send has been quicker, or the address was changed. */
  async begin(one: Try): Promise<boolean> {
    const { number } = one.recipient;
    const isOurs = await this.commit({ uncertain: 1 }, async (sql) => {
      if (!(await this.claim(sql, one))) return false;
      if (one.token) await createLinks(sql, this.splitId, [number], { mailed: true, tokens: [one.token] });
      return true;
    });
    if (isOurs) this.noted.add(one);
    return isOurs;
  }

  async end(one: Try, status: keyof Tally, reason?: Text): Promise<void> {
    const wasNoted = this.noted.has(one);
    const change = { uncertain: wasNoted ? -1 : 0 } as Partial<Tally>;
    change[status] = (change[status] ?? 0) + 1;
    await this.commit(change, async (sql) => {
      if (!wasNoted && !(await this.claim(sql, one))) return false;
      await this.setStatus(sql, one, status, reason ?? null, status === 'sent');
      if (status === 'failed') await this.dropLink(sql, one);
      return true;
    });
  }

  /** The mail certainly did not go out, and will be tried again. */
  async takeBack(one: Try): Promise<void> {
    if (!this.noted.has(one)) return;
    const { number, status, reason } = one.recipient;
    await this.commit({ uncertain: -1 }, async (sql) => {
      await this.setStatus(sql, one, status, reason, false);
      await this.dropLink(sql, one);
      await sql.query(`DELETE FROM task_items WHERE task_id = $1 AND list = 'mails' AND position = $2`, [
        this.context.task.id,
        number,
      ]);
      return true;
    });
  }

  private async claim(sql: Sql, { recipient, again }: Try): Promise<boolean> {
    const claimed = await sql.query(
      `WITH claimed AS (
         UPDATE recipients
         SET status = 'uncertain', reason = $6, send_id = $3, open_attempt = (SELECT attempt FROM tasks WHERE id = $3)
         WHERE task_id = $1 AND number = $2 AND email = $4
           AND (status IN ('waiting', 'failed') OR ($5 AND NOT ${IS_GOING_OUT}))
         RETURNING number
       )
       INSERT INTO task_items (task_id, list, position, item) SELECT $3, 'mails', number, '{}' FROM claimed RETURNING position`,
      [this.splitId, recipient.number, this.context.task.id, recipient.email, again, toJsonb(text('mail_unanswered'))],
    );
    return claimed.length > 0;
  }

  private async setStatus(
    sql: Sql,
    { recipient }: Try,
    status: MailStatus,
    reason: Text | null,
    wentOut: boolean,
  ): Promise<void> {
    await sql.query(
      `UPDATE recipients
       SET status = $3, reason = $4, open_attempt = NULL, sent_at = CASE WHEN $5 THEN clock_timestamp() ELSE sent_at END
       WHERE task_id = $1 AND number = $2`,
      [this.splitId, recipient.number, status, reason && toJsonb(reason), wentOut],
    );
  }

  private async dropLink(sql: Sql, { token }: Try): Promise<void> {
    if (token) await sql.query('DELETE FROM links WHERE digest = $1', [digestOf(token)]);
  }

  /** The tally changes only if `work` says that it did something. */
  private async commit(change: Partial<Tally>, work: (sql: Sql) => Promise<boolean>): Promise<boolean> {
    const changed = Object.entries(this.tally).map(([name, count]) => [
      name,
      count + (change[name as keyof Tally] ?? 0),
    ]);
    const { result, state } = await this.context.commit(async (sql) => {
      const isDone = await work(sql);
      return { result: isDone ? (Object.fromEntries(changed) as Tally) : this.tally, state: isDone };
    });
    this.tally = result as Tally;
    return state;
  }
}
