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
import { readSettings } from '#platform/settings';
import { findRecipients } from '../board.js';
import { linkUrl, type OpenLink } from '../links.js';
import { noteWording } from '../recipes.js';
import { type Addressed, askToConfirm, audienceOf } from './audience.js';
import { Ledger, type Tally, type Try } from './ledger.js';
import { faultOfWording, type Letter, letterTo, needsLink, STAND_IN_TOKEN } from './letter.js';
import { type Attachment, MailServer, ServerFault } from './mail-server.js';

/** Before each further try, at a server that is away or at the mails that it has put off. */
const WAITS_SECONDS = [2, 8, 30];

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
    const settled = await ledger.settled();
    const audience = audienceOf(everyone, options, context.warn);
    const remaining = audience.covered.filter(({ number }) => !settled.has(number));
    if (remaining.length === 0) return outcomeOf(ledger.tally);
    const occasion = { wording: options, language, split, parts: everyone.length };
    const letterOf = (one: Addressed, token = STAND_IN_TOKEN): Letter =>
      letterTo(one, occasion, linkUrl(publicUrl ?? '', token));
    if (!options.confirm) askToConfirm(audience, options, mail.from, letterOf);

    await context.commit(async (sql) => {
      await noteWording(sql, split.id, options);
      return { result: ledger.tally, state: null };
    });
    const zip = options.attach ? await context.fetchFile(split.result_key) : undefined;
    const server = new MailServer(mail);
    const total = settled.size + remaining.length;
    try {
      await new Sending({ options, server, ledger, letterOf, zip, mailsPerMinute, total }, context).run(remaining);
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

interface Means {
  options: SendOptions;
  server: MailServer;
  ledger: Ledger;
  letterOf: (recipient: Addressed, token?: string) => Letter;
  /** The split's result, if the parts are attached. */
  zip?: string;
  mailsPerMinute: number;
  /** With those of earlier attempts. */
  total: number;
}

class Sending {
  private done = 0;
  private lastStart = -Infinity;

  constructor(
    private readonly means: Means,
    private readonly context: DatabaseJobContext,
  ) {}

  /** Those whom the server puts off are tried again after all the others, so that they hold nobody up. */
  async run(recipients: readonly Addressed[]): Promise<void> {
    this.done = this.means.total - recipients.length;
    this.report();
    let due = recipients;
    for (let round = 0; due.length > 0; round++) {
      if (round > 0) await this.wait(WAITS_SECONDS[round - 1]);
      const putOff: Addressed[] = [];
      for (const recipient of due) {
        await this.keepPace();
        if (await this.mail(recipient, round < WAITS_SECONDS.length)) this.done++;
        else putOff.push(recipient);
        this.report();
      }
      due = putOff;
    }
  }

  /** False if it is to be tried again. */
  private async mail(recipient: Addressed, mayWait: boolean): Promise<boolean> {
    const { options, server, ledger, letterOf } = this.means;
    const token = needsLink(options) ? randomToken() : undefined;
    const one: Try = { recipient, token, again: options.resend?.includes(recipient.number) ?? false };
    await this.connect();
    const outcome = await server.send(letterOf(recipient, token), this.attachmentOf(recipient), () =>
      ledger.begin(one),
    );
    if (outcome.type === 'withdrawn') return true;
    if (outcome.type === 'sent') await ledger.end(one, 'sent');
    else if (outcome.type === 'uncertain') await ledger.end(one, 'uncertain', text('mail_unanswered'));
    else if (outcome.type === 'unusable' || (outcome.type === 'deferred' && mayWait)) {
      await ledger.takeBack(one);
      if (outcome.type === 'deferred') return false;
      throw new JobError('mail_server', text('mail_server_failed', { words: outcome.words }));
    } else await ledger.end(one, 'failed', text(`mail_${outcome.type}`, { words: outcome.words }));
    return true;
  }

  private attachmentOf({ part: { offset, bytes } }: Addressed): Attachment | undefined {
    const { zip } = this.means;
    return zip
      ? { bytes, read: () => Promise.resolve(createReadStream(zip, { start: offset, end: offset + bytes - 1 })) }
      : undefined;
  }

  private async connect(): Promise<void> {
    for (const seconds of [...WAITS_SECONDS, undefined]) {
      try {
        return void (await this.means.server.connect());
      } catch (error) {
        if (!(error instanceof ServerFault)) throw error;
        if (!error.mayPass || !seconds)
          throw new JobError('mail_server', text('mail_server_failed', { words: error.message }));
        await this.wait(seconds);
      }
    }
  }

  /** The rate is the mail server's, so sends that run at once share it. */
  private async keepPace(): Promise<void> {
    const [{ sends }] = await this.context.database.query<{ sends: number }>(
      `SELECT count(*)::integer AS sends FROM tasks WHERE finished_at IS NULL AND kind = 'send' AND status = 'running'`,
    );
    const next = this.lastStart + (Math.max(1, sends) * 60_000) / this.means.mailsPerMinute;
    if (next > performance.now())
      await sleep(Math.ceil(next - performance.now()), undefined, { signal: this.context.signal });
    this.lastStart = performance.now();
  }

  private async wait(seconds: number): Promise<void> {
    this.report(text('send_waiting', { seconds }), 'waiting');
    await sleep(seconds * 1000, undefined, { signal: this.context.signal });
    this.report();
  }

  private report(phase?: Text, step = 'sending'): void {
    const {
      done,
      means: { total },
    } = this;
    this.context.progress({
      step,
      phase: phase ?? text('sending', { done, count: total }),
      unit: 'files',
      done,
      total,
    });
  }
}
