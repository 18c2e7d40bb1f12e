/** The mail that goes out while faults strike, and whether the board tells the truth about it. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Recipient, Sql, Task } from '#contract';
import type { Mailbox } from '../support/mailbox.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { differs } from './check-results.js';

const PEOPLE = 12;
const KEY = 'chaos-key-of-the-sender-0123456789';
/** Most of a send's time is then spent where a death leaves the most doubt. */
const SERVER_MS = 60;
const PATIENCE_MS = 300_000;

const isRefused = (address: string): boolean => address.includes('-7@');

export class Sends {
  readonly env: Record<string, string>;
  private readonly splits: Task[] = [];
  private readonly requests: Promise<unknown>[] = [];
  private urls: string[] = [];

  constructor(private readonly mailbox: Mailbox) {
    this.env = { ...mailbox.env, SHEETMILL_ADMIN_KEY: KEY };
    mailbox.interfere = async (moment, address) => {
      if (moment === 'recipient') return isRefused(address) ? '550 No such mailbox' : undefined;
      await sleep(SERVER_MS);
    };
  }

  /** Makes the splits, before any fault. */
  async prepare(urls: string[], count: number): Promise<void> {
    this.urls = urls;
    for (let index = 0; index < count; index++) {
      const lines = [PAYROLL_HEADER, ...payslips(PEOPLE, `send${index}`)].join('\n');
      this.splits.push(await this.sender(0).run('/splits', lines, { column: 'No', email_column: 'Mail' }));
    }
  }

  /** A request whose answer was lost is made again, so a split may get several sends. That must do no harm. */
  startNext(): void {
    const split = this.splits.at(this.requests.length);
    if (!split) return;
    let turn = 0;
    const options = { subject: '{key}', attach: true, confirm: true, queue: true };
    const start = (): Promise<Task | undefined> =>
      this.sender(turn++)
        .act(split, 'send', options)
        .catch(() => undefined);
    this.requests.push(until('a send is accepted', start, PATIENCE_MS));
  }

  async finish(sql: Sql): Promise<void> {
    await Promise.all(this.requests);
    const active = (): Promise<unknown[]> => sql.query(`SELECT FROM tasks WHERE kind = 'send' AND finished_at IS NULL`);
    await until(
      'every send has ended',
      () =>
        active().then(
          ({ length }) => length === 0,
          () => false,
        ),
      PATIENCE_MS,
    );
  }

  async check(sql: Sql): Promise<string[]> {
    const faults: string[] = [];
    for (const { task_id } of this.splits.slice(0, this.requests.length)) {
      const sends = await sql.query<{ status: string; attempt: number }>(
        'SELECT status, attempt FROM tasks WHERE parent_id = $1',
        [task_id],
      );
      const cutShort = sends.reduce(
        (sum, { status, attempt }) => sum + attempt - (status === 'interrupted' ? 0 : 1),
        0,
      );
      const wasGivenUp = sends.every(({ status }) => status === 'interrupted');
      const board = await this.sender(0).items<Recipient>(`/tasks/${task_id}/recipients`);
      const uncertain = board.filter(({ status }) => status === 'uncertain').length;
      if (uncertain > cutShort)
        faults.push(`${uncertain} mails of ${task_id} are uncertain, after ${cutShort} runs were cut short`);
      for (const recipient of board) faults.push(...this.checkRecipient(recipient, wasGivenUp));
    }
    return faults;
  }

  private checkRecipient({ email, status, file }: Recipient, mayBeWaiting: boolean): string[] {
    const address = email ?? '';
    const files = this.mailbox.to(address).map(({ attachments }) => attachments[0].filename);
    const arrived = status === 'sent' || (status === 'uncertain' && files.length > 0);
    const isExplained = { sent: true, uncertain: true, failed: isRefused(address), waiting: mayBeWaiting }[status];
    return [
      ...differs(`the mails to ${address}, who is ${status}`, files, arrived ? [file] : []),
      ...(isExplained ? [] : [`${address} is ${status}`]),
    ];
  }

  private sender(turn: number): User {
    return new User(this.urls[turn % this.urls.length], KEY);
  }
}
