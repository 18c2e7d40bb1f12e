/** Mails each part, or a link to it, to its recipient: at most once, unless a person asks for more. */
import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type DatabaseJobContext,
  type Job,
  JobError,
  type JobOutcome,
  type SendOptions,
  text,
  type Text,
} from '#contract';
import { randomToken } from '#platform/accounts/secrets';
import { bookTurn, type Delivery, nextMessage } from '#platform/outbox/messages';
import { readSettings } from '#platform/settings';
import { findRecipients, type RecipientRow } from '../board.js';
import { linkUrl, type OpenLink } from '../links.js';
import { type Addressed, askToConfirm, audienceOf } from './audience.js';
import { Ledger, type Mail, MAIL, type Tally } from './ledger.js';
import { faultOfWording, type Letter, letterTo, needsLink, STAND_IN_TOKEN } from './letter.js';
import { type Attachment, MailServer, type Outcome } from './mail-server.js';

export const sendJob: Job<SendOptions, DatabaseJobContext> = {
  async run(options, context) {
    const { database, language } = context;
    const { mail, publicUrl, mailsPerMinute } = readSettings();
    if (!mail) throw new JobError('mail_server', text('mail_not_set_up'));
    const [split] = await database.query<OpenLink['task'] | undefined>(
      'SELECT * FROM tasks WHERE id = $1 AND NOT expired AND expires_at > clock_timestamp()',
      [context.task.parentId],
    );
    if (!split) throw new JobError('unreadable_file', text('expired'));
    const everyone = await findRecipients(database, split.id);
    const fault = faultOfWording(options, everyone[0], publicUrl);
    if (fault) throw new JobError('invalid_option', fault);

    const ledger = new Ledger(split.id, context);
    const audience = audienceOf(everyone, options, context.warn);
    const occasion = { wording: options, language, split, parts: everyone.length };
    const letterOf = (one: Addressed, token = STAND_IN_TOKEN): Letter =>
      letterTo(one, occasion, linkUrl(publicUrl ?? '', token));
    // An earlier attempt has posted the mails, and this one goes on with them.
    if (!context.checkpoint) {
      if (audience.covered.length === 0) return outcomeOf(ledger.tally);
      if (!options.confirm) askToConfirm(audience, options, mail.from, letterOf);
      await ledger.post(audience.covered, options);
    }
    const zip = options.attach ? await context.fetchFile(split.result_key) : undefined;
    const server = new MailServer(mail);
    try {
      await new Sending({ options, server, ledger, everyone, letterOf, zip, mailsPerMinute }, context).run();
    } finally {
      server.close();
    }
    return outcomeOf(ledger.tally);
  },
};

function outcomeOf(result: Tally): JobOutcome {
  const { sent, failed, uncertain } = result;
  if (sent + failed + uncertain === 0) return { status: 'success', message: text('send_to_nobody'), result };
  const message = text('send_done', result);
  if (sent + uncertain === 0) return { status: 'error', errorCode: 'all_mails_failed', message, result };
  return { status: failed + uncertain > 0 ? 'partial_success' : 'success', message, result };
}

/** A mail that the server could not be offered is withdrawn in the end, so that its recipient still waits. */
function deliveryOf(outcome: Outcome): Delivery {
  switch (outcome.type) {
    case 'sent':
      return { status: 'delivered' };
    case 'uncertain':
      return { status: 'uncertain', reply: text('mail_unanswered') };
    case 'withdrawn':
    case 'unusable':
    case 'away':
      return { status: 'withdrawn', mayPass: outcome.type === 'away' };
    default: {
      const { type, words } = outcome;
      return { status: 'failed', mayPass: type === 'deferred', reply: text(`mail_${type}`, { words }) };
    }
  }
}

interface Means {
  options: SendOptions;
  server: MailServer;
  ledger: Ledger;
  /** In the parts' order. */
  everyone: readonly RecipientRow[];
  letterOf: (recipient: Addressed, token?: string) => Letter;
  /** The split's result, if the parts are attached. */
  zip?: string;
  mailsPerMinute: number;
}

/** Delivers the send's own messages, one at a time. */
class Sending {
  /** With those of earlier attempts. */
  private mails = { done: 0, total: 0 };

  constructor(
    private readonly means: Means,
    private readonly context: DatabaseJobContext,
  ) {}

  async run(): Promise<void> {
    const { ledger, mailsPerMinute } = this.means;
    const { database, task, signal } = this.context;
    [this.mails] = await database.query<Sending['mails']>(
      `SELECT count(*)::integer AS total, (count(*) - count(due_at))::integer AS done FROM outbox WHERE sender_id = $1`,
      [task.id],
    );
    // While the server is away, the same mail is tried again, and the others wait behind it.
    let held: string | undefined;
    for (;;) {
      this.report();
      const mail = await nextMessage<Mail['body']>(database, task.id, held);
      if (!mail) return;
      if (mail.wait_ms > 0) {
        this.report(text('send_waiting', { seconds: Math.ceil(mail.wait_ms / 1000) }), 'waiting');
        await sleep(mail.wait_ms, undefined, { signal });
        this.report();
      }
      await sleep(await bookTurn(database, MAIL, mailsPerMinute), undefined, { signal });
      const outcome = await this.offer(mail);
      const isPending = await ledger.end(mail, deliveryOf(outcome));
      if (!isPending && (outcome.type === 'away' || outcome.type === 'unusable'))
        throw new JobError('mail_server', text('mail_server_failed', { words: outcome.words }));
      if (!isPending) this.mails.done++;
      held = outcome.type === 'away' ? mail.id : undefined;
    }
  }

  private offer(mail: Mail): Promise<Outcome> {
    const { options, server, ledger, everyone, letterOf } = this.means;
    const recipient = { ...everyone[mail.body.number - 1], email: mail.destination };
    const token = needsLink(options) ? randomToken() : undefined;
    return server.send(letterOf(recipient, token), this.attachmentOf(recipient), () => ledger.begin(mail, token));
  }

  private attachmentOf({ part: { offset, bytes } }: Addressed): Attachment | undefined {
    const { zip } = this.means;
    return zip
      ? { bytes, read: () => Promise.resolve(createReadStream(zip, { start: offset, end: offset + bytes - 1 })) }
      : undefined;
  }

  private report(phase?: Text, step = 'sending'): void {
    const { done, total } = this.mails;
    this.context.progress({
      step,
      phase: phase ?? text('sending', { done, count: total }),
      unit: 'files',
      done,
      total,
    });
  }
}
