/** The admin's SMTP server. It tells apart what certainly went out, what certainly did not, and what nobody can know. */
import { Readable } from 'node:stream';
import { unescape } from 'node:querystring';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import { addressIn } from '#contract';
import { isLoopback, type Settings } from '#platform/settings';
import type { Letter } from './letter.js';

const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 120_000 };
const LONGEST_WORDS = 500;
/** Base64 in lines of 76. */
const ENCODED_SIZE = (4 / 3) * (78 / 76);
const AWAY = /^E(?:CONN|TIMEDOUT|DNS|PIPE|HOSTUNREACH|NETUNREACH|AI_AGAIN)/;
const TOO_LARGE = /\b5\.(?:3\.4|2\.3)\b|too (?:large|big)|(?:message|maximum) size|size (?:limit|exceeds|larger)/i;

export type MailSettings = NonNullable<Settings['mail']>;

export interface Attachment {
  bytes: number;
  read: () => Promise<Readable>;
}

export type Outcome =
  | { type: 'sent' }
  /** The sender thought better of it. */
  | { type: 'withdrawn' }
  /** `deferred` may be tried again. A server that is `away` takes no mail for now, and an `unusable` one none at all. */
  | { type: 'refused' | 'too_large' | 'deferred' | 'uncertain' | 'away' | 'unusable'; words: string };

interface SmtpError extends Error {
  code?: string;
  originalCode?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

/** No connection could be made. */
function outcomeOfConnecting({ message, code = '', originalCode = code, responseCode }: SmtpError): Outcome {
  const mayPass = responseCode ? responseCode < 500 : AWAY.test(originalCode);
  return { type: mayPass ? 'away' : 'unusable', words: message.slice(0, LONGEST_WORDS) };
}

function outcomeOf(error: SmtpError, wasComplete: boolean, hasAttachment: boolean): Outcome {
  const { responseCode: reply = 0, command } = error;
  const words = (error.response ?? error.message).slice(0, LONGEST_WORDS);
  if (reply >= 400 && reply < 500) return { type: 'deferred', words };
  // In answer to a recipient, 552 is a full mailbox.
  if (hasAttachment && (TOO_LARGE.test(words) || (reply === 552 && command !== 'RCPT TO')))
    return { type: 'too_large', words };
  if (reply >= 500) return { type: command === 'MAIL FROM' || reply === 530 ? 'unusable' : 'refused', words };
  return { type: wasComplete ? 'uncertain' : 'deferred', words };
}

export class MailServer {
  private connection?: SMTPConnection;

  constructor(private readonly settings: MailSettings) {}

  /** Does nothing if it is connected. Certificates are always verified, and only loopback goes without TLS. */
  private async connect(): Promise<SMTPConnection | Error> {
    if (this.connection && !this.connection.destroyed) return this.connection;
    const { default: Connection } = await import('nodemailer/lib/smtp-connection');
    const { protocol, hostname, port, username, password } = new URL(this.settings.url);
    const connection = new Connection({
      host: hostname.replace(/^\[|\]$/g, ''),
      port,
      secure: protocol === 'smtps:' || port === '465',
      requireTLS: !isLoopback(hostname),
      tls: { rejectUnauthorized: true },
      ...TIMEOUTS,
    });
    try {
      await new Promise<void>((resolve, reject) => {
        const done = (error?: Error | null): void => (error ? reject(error) : resolve());
        const logIn = (): void => connection.login({ user: unescape(username), pass: unescape(password) }, done);
        connection.on('error', reject).connect((error) => (error || !username ? done(error) : logIn()));
      });
    } catch (error) {
      connection.close();
      return error as Error;
    }
    return (this.connection = connection);
  }

  /** `mayGo` is asked once the server is ready for the message, and before any of it is sent. */
  async send(letter: Letter, attachment?: Attachment, mayGo = () => Promise.resolve(true)): Promise<Outcome> {
    const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
    const connection = await this.connect();
    if (connection instanceof Error) return outcomeOfConnecting(connection);
    const content = await attachment?.read();
    const message = new MailComposer({
      from: this.settings.from,
      to: letter.to,
      subject: letter.subject,
      text: letter.text,
      attachments: content && [{ filename: letter.attachment, content }],
      // Asks holiday replies not to answer.
      headers: { 'Auto-Submitted': 'auto-generated' },
      disableFileAccess: true,
      disableUrlAccess: true,
    }).compile();
    const size = Math.ceil((attachment?.bytes ?? 0) * ENCODED_SIZE) + letter.text.length;
    const envelope = { from: addressIn(this.settings.from), to: message.getEnvelope().to, size };

    let leave: Promise<boolean> | undefined;
    let wasComplete = false;
    async function* bytes(): AsyncGenerator<Buffer> {
      if (!(await (leave = mayGo()))) throw new Error('Withdrawn');
      yield* message.createReadStream();
      wasComplete = true;
    }
    const error = await new Promise<Error | null>((resolve) =>
      connection.send(envelope, Readable.from(bytes()), resolve),
    );
    if (!error) return { type: 'sent' };
    // Without the final dot, a server discards what it has of a message.
    connection.close();
    content?.destroy();
    const outcome = outcomeOf(error, wasComplete, attachment !== undefined);
    return (await leave) === false ? { type: 'withdrawn' } : outcome;
  }

  close(): void {
    if (this.connection?.destroyed === false) this.connection.quit();
  }
}

/** Sends one mail, and gives the server's words if that fails. */
export async function tryMail(settings: MailSettings, letter: Letter, attachment?: Attachment): Promise<Outcome> {
  const server = new MailServer(settings);
  try {
    return await server.send(letter, attachment);
  } finally {
    server.close();
  }
}
