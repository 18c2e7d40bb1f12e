/**
 * A send's mails in the outbox. A recipient has the status of the mail that its row names, and the send's tally counts
 * those mails. Every write passes the task's fence, so a send that was cancelled or given up on can begin no mail.
 */
import type { DatabaseJobContext, MailStatus, SendOptions, Sql } from '#contract';
import { digestOf } from '#platform/accounts/secrets';
import {
  type Channel,
  type Claim,
  claimMessages,
  type Delivery,
  type MessageStatus,
  type OutboxMessage,
  postMessages,
  settleMessage,
} from '#platform/outbox/messages';
import { createLinks } from '../links.js';
import { noteWording } from '../recipes.js';
import type { Addressed } from './audience.js';

/** SMTP cannot say whether a mail went out when its sender died, and nobody must get one twice. */
export const MAIL: Channel = { name: 'mail', waitsSeconds: [2, 8, 30], ifLost: 'uncertain' };

interface MailBody {
  /** The part's. */
  number: number;
  /** The recipient's mail when this one was posted. If another has come since, this one must not go. */
  follows: string | null;
}

export type Mail = OutboxMessage<MailBody>;
export type Tally = Record<Exclude<MailStatus, 'waiting'>, number>;

const COUNTED_AS: Partial<Record<MessageStatus, keyof Tally>> = {
  delivered: 'sent',
  failed: 'failed',
  uncertain: 'uncertain',
};

export const postMails = (sql: Sql, sendId: string, recipients: readonly Addressed[]): Promise<string[]> =>
  postMessages(
    sql,
    MAIL,
    sendId,
    recipients.map(({ email, number, mail_id }) => ({ destination: email, body: { number, follows: mail_id } })),
  );

async function claimMail(sql: Sql, { id }: Mail): Promise<Claim> {
  const [{ attempts, failures }] = await claimMessages(sql, MAIL, ['id = $1', id]);
  return { id, attempts, failures };
}

export class Ledger {
  tally: Tally;
  /** The mail that is going out, and the digest of its link. */
  private begun?: Claim & { digest?: string };

  constructor(
    private readonly splitId: string,
    private readonly context: DatabaseJobContext,
  ) {
    this.tally = { sent: 0, failed: 0, uncertain: 0, ...context.checkpoint?.result };
  }

  /** The send's first write. */
  async post(recipients: readonly Addressed[], options: SendOptions): Promise<void> {
    await this.commit(async (sql) => {
      await noteWording(sql, this.splitId, options);
      await postMails(sql, this.context.task.id, recipients);
    });
  }

  /** False if the mail must not go: another send has been quicker, or the address was changed. */
  async begin(mail: Mail, token?: string): Promise<boolean> {
    this.begun = await this.commit(async (sql, tally) => {
      if (!(await this.giveToRecipient(sql, mail))) return undefined;
      if (token) await createLinks(sql, this.splitId, [mail.body.number], { mailed: true, tokens: [token] });
      tally.uncertain++;
      return { ...(await claimMail(sql, mail)), digest: token && digestOf(token) };
    });
    return this.begun !== undefined;
  }

  /** Also for a mail that failed before it was begun. True if it is to be tried again. */
  async end(mail: Mail, delivery: Delivery): Promise<boolean> {
    const { begun, splitId } = this;
    const { number, follows } = mail.body;
    const change = (sql: Sql, assignment: string, ...params: unknown[]): Promise<unknown> =>
      sql.query(`UPDATE recipients SET ${assignment} WHERE task_id = $1 AND number = $2`, [splitId, number, ...params]);
    this.begun = undefined;
    return this.commit(async (sql, tally) => {
      const status = await settleMessage(sql, MAIL, begun ?? (await claimMail(sql, mail)), delivery);
      const counted = status && COUNTED_AS[status];
      if (counted && (begun ?? (await this.giveToRecipient(sql, mail)))) tally[counted]++;
      if (begun) {
        tally.uncertain--;
        if (counted === 'sent') await change(sql, 'sent_at = clock_timestamp()');
        if (!counted) await change(sql, 'mail_id = $3', follows);
        if (!counted || counted === 'failed') await sql.query('DELETE FROM links WHERE digest = $1', [begun.digest]);
      }
      return status === 'pending';
    });
  }

  private async giveToRecipient(sql: Sql, { id, destination, body }: Mail): Promise<boolean> {
    const given = await sql.query(
      `UPDATE recipients SET mail_id = $3
       WHERE task_id = $1 AND number = $2 AND email = $4 AND mail_id IS NOT DISTINCT FROM $5 RETURNING number`,
      [this.splitId, body.number, id, destination, body.follows],
    );
    return given.length > 0;
  }

  /** `work` changes a copy of the tally, which is saved with the rest. */
  private async commit<State>(work: (sql: Sql, tally: Tally) => Promise<State>): Promise<State> {
    const { result, state } = await this.context.commit(async (sql) => {
      const tally = { ...this.tally };
      return { result: tally, state: await work(sql, tally) };
    });
    this.tally = result as Tally;
    return state;
  }
}
