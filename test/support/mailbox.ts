/** A real SMTP server on loopback, which wants STARTTLS and a password. Free of Vitest, so that benchmarks can use it too. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { programPath } from './programs.js';
import { removeFolder, run, temporaryFolder } from './project.js';
import { freePort } from './service.js';

const USER = 'pay@example.test';
const PASSWORD = 'p@ss/word #1';

export interface Mail extends ParsedMail {
  /** Whom the envelope names. */
  recipients: string[];
}

/** Before a mail's text, with the text but before it is kept, and once it is kept but before the server says so. */
export type Moment = 'recipient' | 'text' | 'kept';

/** It may wait, give a reply such as `550 No such mailbox`, or `drop` the line. */
export type Interference = (moment: Moment, address: string) => string | void | Promise<string | void>;

export interface Mailbox {
  mails: Mail[];
  /** What Sheetmill needs to send through it. */
  env: Record<string, string>;
  interfere?: Interference;
  /** So many of the next connections are turned away. */
  awayFor: number;
  to: (address: string) => Mail[];
  stop: () => Promise<void>;
}

export async function startMailbox({ mostBytes = 0 } = {}): Promise<Mailbox> {
  const folder = temporaryFolder('mail');
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=mail', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await run(programPath('openssl'), [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    ...subject,
    '-keyout',
    key,
    '-out',
    cert,
  ]);
  const port = await freePort();

  async function pass(moment: Moment, address: string, sessionId: string): Promise<void> {
    const reply = await mailbox.interfere?.(moment, address);
    if (!reply) return;
    const connections = server.connections as Set<{ id: string; _socket: { destroy: () => void } }>;
    if (reply === 'drop') [...connections].find(({ id }) => id === sessionId)?._socket.destroy();
    throw Object.assign(new Error(reply.slice(4)), { responseCode: parseInt(reply) });
  }

  const server: SMTPServer = new SMTPServer({
    key: readFileSync(key),
    cert: readFileSync(cert),
    size: mostBytes,
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect(_, done) {
      if (mailbox.awayFor === 0) return done();
      mailbox.awayFor--;
      done(Object.assign(new Error('Not now'), { responseCode: 421 }));
    },
    onAuth: ({ username, password }, _, done) =>
      username === USER && password === PASSWORD
        ? done(null, { user: USER })
        : done(new Error('Wrong user or password')),
    onRcptTo: ({ address }, { id }, done) => void pass('recipient', address, id).then(() => done(), done),
    onData(stream, { id, envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const keep = async (): Promise<void> => {
        const mail = await simpleParser(stream);
        await pass('text', recipients[0], id);
        mailbox.mails.push({ ...mail, recipients });
        await pass('kept', recipients[0], id);
      };
      keep().then(() => done(), done);
    },
  }).on('error', () => undefined); // senders are killed on purpose
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const mailbox: Mailbox = {
    mails: [],
    awayFor: 0,
    env: {
      SHEETMILL_SMTP_URL: `smtp://${encodeURIComponent(USER)}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
      SHEETMILL_MAIL_FROM: `Payroll <${USER}>`,
      SHEETMILL_MAILS_PER_MINUTE: '60000',
      NODE_EXTRA_CA_CERTS: cert,
    },
    to: (address) => mailbox.mails.filter(({ recipients }) => recipients.includes(address)),
    stop: () => new Promise<void>((resolve) => server.close(resolve)).then(() => removeFolder(folder)),
  };
  return mailbox;
}
